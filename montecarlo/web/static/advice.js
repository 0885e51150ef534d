// Tapping in a position, and the advice on it. The server says which fields a position has.
import { verdict } from "./board.js";
import { allCards, picture } from "./cards.js";
import { button, fill, h, recall, remember, section } from "./dom.js";
import { field, tableChooser } from "./forms.js";
import { t } from "./words.js";

class Advice {
  constructor(place) {
    Object.assign(this, { fields: place.menu.fields, key: `position ${place.key}`, active: "hand", status: place.status() });
    this.entries = recall(this.key, {}, "sessionStorage"); // by field: cards in the game's notation, or words
    this.cards = new Map(allCards().map((card) => [card.notation, card]));
    [this.form, this.answer] = [h(".board.position"), h("div", { "aria-live": "polite" })];
    const warming = place.status();
    const tools = h(".buttons.tools", {}, button(t("What should I play?"), () => this.ask(), { kind: "main" }), button(t("Clear"), () => this.set({})));
    this.element = h(".with-table", {}, tableChooser(place), this.form, h(".beside", {}, tools, warming.element, this.status.element, this.answer));
    this.draw();
    warming.ask("warm_up", {}, { doing: t("Getting ready…") });
  }

  of(name) {
    return this.entries[name] ?? [];
  }

  set(entries, { redraw = true } = {}) {
    remember(this.key, (this.entries = entries), "sessionStorage");
    this.status.cancel();
    this.status.say("");
    fill(this.answer);
    if (redraw) this.draw();
  }

  // A tap takes a card out of the chosen pile, or brings it there from another.
  tapped(name, place) {
    const word = this.of(name)[place];
    const { repeats } = this.fields.find((each) => each.name === this.active);
    const rest = repeats === name ? {} : { [name]: this.of(name).filter((_, other) => other !== place) };
    const brought = name !== this.active && this.cards.has(word) ? { [this.active]: [...this.of(this.active), word] } : {};
    this.set({ ...this.entries, ...rest, ...brought });
  }

  pile({ name, label, words }, counts) {
    const isActive = name === this.active;
    const target = this.fields.find((each) => each.name === this.active).label;
    const item = (word, place) => {
      const card = this.cards.get(word);
      counts[word] = (counts[word] ?? -1) + 1;
      const what = { card: card?.name ?? words[word], pile: target };
      const action = isActive || !card ? t("Take out {card}", what) : t("Move {card} to: {pile}", what);
      const attributes = { type: "button", "aria-label": action, title: action, onclick: () => this.tapped(name, place) };
      return card ? h("button.tappable", attributes, picture({ card: card.card, face: counts[word] })) : h("button.button.light", attributes, words[word]);
    };
    const choose = () => {
      this.active = name;
      this.draw();
    };
    return h(".pile", { is: { active: isActive }, role: "group", "aria-label": label, "data-pile": name },
      h("button.name", { type: "button", "aria-pressed": String(isActive), "data-key": `pile ${name}`, onclick: choose }, label, h("span", { "aria-hidden": "true" }, isActive ? "" : "+")),
      h(".fan", {}, this.of(name).map(item)),
      isActive && this.picker(words),
    );
  }

  picker(words) {
    const { repeats } = this.fields.find((each) => each.name === this.active);
    const withWord = (name, word) => ({ [name]: [...this.of(name), word] });
    const isMissing = (word) => repeats && !this.of(repeats).includes(word);
    const add = (word) => this.set({ ...this.entries, ...withWord(this.active, word), ...(isMissing(word) && withWord(repeats, word)) });
    const card = ({ card, notation, name }) =>
      h("button.tappable", { type: "button", "aria-label": t("Add {card}", { card: name }), "data-key": `add ${notation}`, onclick: () => add(notation) }, picture({ card }));
    const suits = [...new Set(allCards().map(({ suit }) => suit))];
    return h(".picker", {},
      h("small", {}, t("Tap a card to add it.")),
      suits.map((suit) => h(".suit", {}, allCards().filter((each) => each.suit === suit).map(card))),
      Object.entries(words).map(([word, label]) => button(label, () => add(word), { kind: "light" })),
    );
  }

  control(each, counts) {
    const { name, label, takes, words, several } = each;
    if (takes === "cards") return this.pile(each, counts);
    if (takes === "words") {
      const toggle = ([word, text]) => {
        const isOn = this.of(name).includes(word);
        const others = several ? this.of(name).filter((other) => other !== word) : [];
        const flip = () => this.set({ ...this.entries, [name]: isOn ? others : [...others, word] });
        return button(text, flip, { kind: isOn ? "best" : "light", key: `${name} ${word}`, "aria-pressed": String(isOn) });
      };
      return h(".words", { role: "group", "aria-label": label }, h("span", {}, label), Object.entries(words).map(toggle));
    }
    const oninput = ({ target }) => this.set({ ...this.entries, [name]: target.value.trim() ? [target.value] : [] }, { redraw: false });
    return field(label, h("input", { name, value: this.of(name)[0] ?? "", inputmode: takes === "number" ? "numeric" : "text", maxlength: 60, "data-key": name, oninput }));
  }

  draw() {
    const counts = {};
    const [main, more] = [true, false].map((kind) => this.fields.filter((each) => each.main === kind));
    const given = more.filter(({ name }) => this.of(name).length).length;
    fill(
      this.form,
      main.map((each) => this.control(each, counts)),
      section("more", given ? `${t("More about the position")} (${given})` : t("More about the position"), more.map((each) => this.control(each, counts))),
    );
  }

  async ask() {
    fill(this.answer);
    this.status.element.scrollIntoView({ block: "center" });
    await this.status.ask("advise", { entries: this.entries }, { onResult: (ranking) => this.drawRanking(ranking) });
  }

  drawRanking({ aim, moves: [best, ...others], assumed, rough }) {
    const play = (move) => button(t("Play it"), () => (this.set(move.then), window.scrollTo(0, 0)), { key: move.move, "aria-label": `${t("Play it")}: ${move.order}` });
    const isClear = !others.some(({ good }) => good);
    const heading = rough ? t("A first look") : isClear ? t("The best move") : t("As good as any");
    const told = new Set(best?.reasons);
    const isNew = (reason) => !told.has(reason) && told.add(reason);
    const isFirst = !this.answer.firstChild;
    fill(this.answer, h(".panel.ranking", { is: { rough } },
      best && verdict(best, heading, "good", play(best)),
      others.map((move) => verdict({ ...move, reasons: move.reasons.filter(isNew) }, "", move.good ? "close" : "plain", play(move))),
      h("p.muted", {}, aim, " ", best && t("These figures hold if everyone plays on very well.")),
      assumed.length > 0 && h("p.muted", {}, best && h("b", {}, `${t("Assumed")}: `), assumed.join(" ")),
    ));
    if (isFirst) this.answer.querySelector(".verdict, p").scrollIntoView({ block: "center" });
  }
}

export function showAdvice(place) {
  if (place.menu.fields.length) return new Advice(place).element;
  const why = t("A position of this game cannot be tapped in. Play it here and ask for a hint, or review its record.");
  return h(".panel", {}, h("p", {}, why), h("a.button.main", { href: place.link("play") }, t("Play")));
}
