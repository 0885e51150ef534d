// Odds, a comparison of two strategies, and the sheet. Each goes on while another screen is in view.
import { button, fill, h, recall, remember, section } from "./dom.js";
import { field, select, strategyOptions, tableChooser } from "./forms.js";
import { Cancelled, save } from "./server.js";
import { t } from "./words.js";

function chart({ title, bars, mark }) {
  const most = bars.length === 1 ? 1 : Math.min(1, 1.1 * Math.max(mark ?? 0, ...bars.map(({ high }) => high))) || 1;
  const at = (share) => `${(100 * share) / most}%`;
  const bar = ({ label, text, value, low, high }) =>
    h("li", {},
      h("span", {}, label),
      h("b", {}, text),
      h(".track", { "aria-hidden": "true" },
        h(".bar", { style: { width: at(value) } }),
        h(".interval", { style: { left: at(low), width: at(high - low) } }),
        mark && h(".mark", { style: { left: at(mark) } }),
      ),
    );
  return h("figure.chart", {}, title && h("figcaption", {}, title), h("ul", {}, bars.map(bar)));
}

function finding({ headline, charts, basis, details }, notices) {
  return [
    headline && h("h3", {}, headline),
    notices.map((notice) => h("p.note", { lang: "en" }, notice)),
    charts.map(chart),
    h("p.muted", {}, basis),
    section("details", t("All the figures, in English"), h("pre", { lang: "en", tabindex: 0 }, details)),
  ];
}

// `fields` is given what was last asked in this tab.
function question(place, { action, title, fields, label, show }) {
  const [status, result] = [place.status(), h(".result", { "aria-live": "polite" })];
  const key = `${action} ${place.key}`;
  const last = recall(key, { given: {} }, "sessionStorage");
  const options = { doing: t("Playing the games…"), lasts: true };
  const follow = async (work, given) => {
    fill(result);
    try {
      const found = await work;
      remember(key, { given, found, notices: status.notices }, "sessionStorage");
      fill(result, show(found, status.notices));
    } catch (error) {
      if (!(error instanceof Cancelled)) remember(key, { given }, "sessionStorage");
      throw error;
    }
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const given = Object.fromEntries(new FormData(event.target));
    follow(status.ask(action, given, { ...options, onJob: (job) => remember(key, { given, job }, "sessionStorage") }), given);
  };
  if (last.job) follow(status.rejoin(last.job, options), last.given);
  if (last.found) fill(result, show(last.found, last.notices));
  const submit = h("button.button.main", { type: "submit" }, label);
  return h("form.panel", { onsubmit, name: action }, h("h2", {}, title), fields(last.given), submit, status.element, result);
}

function oddsFields({ events, has_matches }, { question = "", unit }) {
  const [first] = Object.keys(events);
  const typed = h("input", { name: "question", value: question, maxlength: 300, autocapitalize: "off", spellcheck: "false" });
  const choices = select("event", [["", t("Every event")], ...Object.entries(events)], question, (name) => (typed.value = name));
  choices.removeAttribute("name");
  return h(".fields", {},
    field(t("Event"), choices),
    has_matches && field(t("Length"), select("unit", [["deal", t("One deal")], ["match", t("A match")]], unit)),
    field(t("Or a condition"), typed, t("For example: {condition}", { condition: first ? `${first} and not win@0` : "win@0" })),
  );
}

export function showNumbers(place) {
  const { menu } = place;
  const strategies = strategyOptions(menu);
  const pdf = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const questions = [
    { action: "odds", title: t("How often?"), label: t("Work out the odds"), show: finding, fields: (given) => oddsFields(menu, given) },
    {
      action: "compare", title: t("Who plays better?"), label: t("Compare them"), show: finding,
      fields: ({ a = "playbook", b = "greedy" }) => h(".fields", {}, field(t("One player"), select("a", strategies, a)), field(t("The other"), select("b", strategies, b))),
    },
    {
      action: "sheet", title: t("The cheat sheet"), label: t("Make the sheet"),
      fields: () => h("p", {}, t("Two pages to print: the steps of good play with their charts, then the rules and examples.")),
      show: (text) => button(t("Download the PDF"), () => save(`${menu.game}.pdf`, pdf(text), "application/pdf")),
    },
  ];
  const [odds, ...others] = questions.map((each) => question(place, each));
  return [tableChooser(place), h(".columns", {}, odds, h(".beside", {}, others))];
}
