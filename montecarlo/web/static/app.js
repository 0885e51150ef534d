// The frame of the page, and which screen is in it.
import { showAdvice } from "./advice.js";
import { useCards } from "./cards.js";
import { fill, h, remember } from "./dom.js";
import { showDrills } from "./drills.js";
import { select } from "./forms.js";
import { showLobby, showSharedDeal } from "./lobby.js";
import { showNumbers } from "./numbers.js";
import { Place } from "./place.js";
import { showGame } from "./play.js";
import { showPasting, showReview } from "./review.js";
import { Cancelled } from "./server.js";
import { t, useWords } from "./words.js";

const SCREENS = {
  play: (place) => (place.query.has("id") ? showGame : showLobby),
  deal: () => showSharedDeal,
  review: (place) => (place.query.has("id") ? showReview : showPasting),
  advice: () => showAdvice,
  drills: () => showDrills,
  numbers: () => showNumbers,
};
const [header, nav, main] = ["header", "nav", "main"].map((tag) => document.querySelector(tag));
const menus = new Map();
let place = null;

function drawFrame() {
  const { menu } = place;
  const tabs = { play: t("Play"), review: t("Review"), advice: t("Advice"), drills: t("Drills"), numbers: t("Numbers") };
  const games = select("game", menu.games.map(({ game, title }) => [game, title]), menu.game, (game) => {
    location.hash = place.link(place.screen in tabs ? place.screen : "play", {}, { game });
  });
  const languages = select("language", Object.entries(menu.languages), menu.lang, (lang) => {
    remember("language", lang);
    place.onNote = null;
    place.note({ lang });
    show();
  });
  games.setAttribute("aria-label", t("Game"));
  languages.setAttribute("aria-label", t("Language"));
  document.documentElement.lang = menu.lang;
  document.title = `${menu.title} · ${tabs[place.screen] ?? tabs.play} · montecarlo`;
  fill(header.querySelector(".pickers"), games, languages.length > 1 && languages);
  const tab = ([screen, label]) => {
    const href = (screen === "play" && screen !== place.screen && place.inPlay) || place.link(screen);
    return h("a", { href, "aria-current": screen === place.screen && "page", "data-key": screen }, label);
  };
  fill(nav, Object.entries(tabs).map(tab));
}

async function show() {
  place?.leave();
  const here = (place = new Place());
  const status = here.status();
  const key = JSON.stringify({ ...here.choices, player: "" });
  main.prepend(status.element);
  main.setAttribute("aria-busy", "true");
  try {
    if (!menus.has(key)) menus.set(key, await status.ask("menu"));
  } catch (error) {
    if (here === place) fill(main, status.element, h("a.button", { href: "./" }, t("Start again")));
    throw error;
  }
  here.menu = menus.get(key);
  here.note({ game: here.menu.game });
  useWords(here.menu.words);
  useCards(here.menu.cards);
  drawFrame();
  here.onNote = drawFrame;
  status.say(here.menu.fault, "error");
  const screen = Object.hasOwn(SCREENS, here.screen) ? SCREENS[here.screen] : SCREENS.play;
  fill(main, status.element, screen(here)(here));
  main.removeAttribute("aria-busy");
}

// A request that fails has been reported in its status line, and just ends what was waiting for it.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Cancelled || event.reason?.isShown) event.preventDefault();
});
addEventListener("pagehide", (event) => event.persisted || place.leave());
addEventListener("hashchange", show);
show();
