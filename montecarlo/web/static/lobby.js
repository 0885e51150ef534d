// Choosing a game and sitting down to it, and the games that are kept.
import { imageOf } from "./cards.js";
import { button, fill, h, recall, remember } from "./dom.js";
import { field, rulesInBrief, select, strategyOptions, tableFields } from "./forms.js";
import { save } from "./server.js";
import { t } from "./words.js";

function tile(place, { game, title, tagline, fan }) {
  return h(
    "a.tile",
    { href: place.link("play", {}, { game }), "aria-current": game === place.menu.game && "true", "data-key": `tile ${game}` },
    h(".spread", {}, fan.map((face) => h("img.card", { src: imageOf(face), alt: "" }))),
    h("b", {}, title),
    h("small", {}, tagline),
  );
}

function newGameForm(place) {
  const { menu } = place;
  const status = place.status();
  const liked = { unit: "deal", opponents: "champion", partner: "champion", ...recall(`liked ${menu.game}`, {}) };
  const pick = (name, options) => select(name, options, liked[name], (value) => remember(`liked ${menu.game}`, Object.assign(liked, { [name]: value })));
  const name = h("input", { name: "name", value: place.choices.player, maxlength: 24, autocomplete: "given-name", "data-key": "name" });
  name.addEventListener("input", () => {
    place.name = name.value;
    place.onRenaming();
  });
  const { players, rules } = tableFields(place);
  const onsubmit = async (event) => {
    event.preventDefault();
    const chosen = (name) => event.target.elements[name]?.value;
    const opponents = Array.from({ length: menu.players - 1 }, (_, later) => chosen(menu.has_partners && later % 2 ? "partner" : "opponents"));
    const id = await status.ask("deal", { opponents, unit: chosen("unit") ?? "deal" }, { doing: t("Dealing…") });
    location.hash = place.link("play", { id });
  };
  return h(
    "form.panel",
    { onsubmit },
    h("h2", {}, menu.title),
    h("p.tagline", {}, menu.games.find(({ game }) => game === menu.game).tagline),
    h(".fields", {},
      field(t("Your name"), name),
      players,
      menu.has_matches && field(t("Length"), pick("unit", [["deal", t("One deal")], ["match", t("A match")]])),
      field(t("Opponents"), pick("opponents", strategyOptions(menu))),
      menu.has_partners && field(t("Partner"), pick("partner", strategyOptions(menu))),
    ),
    h("button.button.main", { type: "submit", "data-key": "deal" }, t("Deal the cards")),
    status.element,
    rules,
    rulesInBrief(menu),
  );
}

export function keptGames(place) {
  const [status, list] = [place.status(), h("div")];
  const { game, lang } = place.menu;
  const draw = async () => {
    const games = await status.ask("kept_games");
    const remove = async (question, given) => confirm(question) && (await status.ask("delete", given), draw());
    const row = ({ id, table, started, names, scores, ended }) => {
      const when = new Date(started).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
      return h("li", {},
        h("div", {}, h("b", {}, `${when} · ${scores.join(" : ")}`), h("small", {}, names.join(", "))),
        h("a.button", { href: place.link(ended ? "review" : "play", { id }, table) }, ended ? t("Review") : t("Go on")),
        button("×", () => remove(t("Delete this game?"), { id }), { kind: "quiet", key: id, "aria-label": `${t("Delete")}: ${when}` }),
      );
    };
    fill(
      list,
      games.length ? h("ul.kept", {}, games.map(row)) : h("p.muted", {}, t("The games that you play are kept here.")),
      games.some(({ ended }) => ended) && h(".buttons", {},
        button(t("Download the records"), async () => save(`${game}.jsonl`, await status.ask("download"), "application/json"), { kind: "quiet" }),
        button(t("Delete finished games"), () => remove(t("Delete all your finished games of this kind?"), {}), { kind: "quiet" }),
      ),
    );
  };
  place.onRenaming = draw;
  draw();
  return h("section.panel", {}, h("h2", {}, t("Your games")), status.element, list);
}

export function showLobby(place) {
  return [h(".tiles", {}, place.menu.games.map((game) => tile(place, game))), h(".columns", {}, newGameForm(place), keptGames(place))];
}

// A friend's link: a game of one's own, with the same cards.
export function showSharedDeal(place) {
  const status = place.status();
  const { unit, seed, like, seat, opponents = "champion" } = Object.fromEntries(place.query);
  status
    .ask("deal", { unit, seed, like, seat, opponents: opponents.split(",") }, { doing: t("Dealing…") })
    .then((id) => location.replace(place.link("play", { id })));
  return status.element;
}
