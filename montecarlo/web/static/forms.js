// Labelled fields, and the form that chooses a table.
import { button, h, section } from "./dom.js";
import { t } from "./words.js";

export function field(label, control, hint = "") {
  return h("label.field", {}, h("span", {}, label), control, hint && h("small", {}, hint));
}

// `options` are pairs of a value and its label.
export function select(name, options, chosen, onchange) {
  const choices = options.map(([value, label = value]) => h("option", { value, selected: String(value) === String(chosen) }, label));
  return h("select", { name, "data-key": name, onchange: (event) => onchange?.(event.target.value) }, choices);
}

export function strategyOptions(menu) {
  return Object.entries(menu.strategies).map(([name, about]) => [name, about ? `${name}: ${about}` : name]);
}

export function tableFields(place) {
  const { menu, choices } = place;
  const redraw = () => dispatchEvent(new Event("hashchange"));
  const change = (more) => {
    place.note(more);
    redraw();
  };
  const setting = (rule, value) => ({ [`r.${rule.name}`]: value === rule.usual || value === "" ? null : value });
  const ruleField = (rule) => {
    const value = choices.rules[rule.name] ?? rule.usual;
    const oninput = (event) => place.note(setting(rule, event.target.value.trim())); // redrawing would lose the next tap
    const control = rule.choices.length
      ? select(rule.name, rule.choices.map((each) => [each]), value, (chosen) => change(setting(rule, chosen)))
      : h("input", { name: rule.name, value, inputmode: "decimal", maxlength: 20, "data-key": rule.name, oninput });
    return field(rule.name, control, rule.about);
  };
  const apply = menu.rules.some((rule) => !rule.choices.length) && button(t("Apply"), redraw);
  const counts = menu.player_counts.map((count) => [count]);
  return {
    players: counts.length > 1 && field(t("Players"), select("players", counts, choices.players ?? menu.players, (players) => change({ players }))),
    rules: menu.rules.length > 0 && section("rules", `${t("House rules")}: ${rulesInWords(choices)}`, h(".fields", {}, menu.rules.map(ruleField)), apply),
  };
}

function rulesInWords({ rules }) {
  return Object.entries(rules).map((pair) => pair.join("=")).join(", ") || t("the usual ones");
}

// For the screens that are about a table, and not one game at it.
export function tableChooser(place) {
  const { players, rules } = tableFields(place);
  const summary = [place.menu.title, t("{n} players", { n: place.menu.players }), Object.keys(place.choices.rules).length > 0 && rulesInWords(place.choices)];
  return h(".panel.chooser", {}, section("table", summary.filter(Boolean).join(" · "), players, rules));
}

export function rulesInBrief(menu) {
  return section("brief", t("The rules in brief"), menu.brief.map(([heading, text]) => h("p", {}, heading && h("b", {}, `${heading}. `), text)));
}
