// The table as one seat sees it. It knows moves only by the card that each is made with and the cards that it takes.
import { Faces, picture } from "./cards.js";
import { button, fill, focusIfLost, h, section } from "./dom.js";
import { t } from "./words.js";

const CROWDED = 7;
const DOUBLE_TAP = 400; // milliseconds

export class Board {
  constructor() {
    this.element = h(".board");
    this.newDeal();
  }

  newDeal() {
    this.faces = new Faces();
    this.settle();
  }

  // The second tap of a double one would fall on whatever has moved under the finger.
  settle() {
    clearTimeout(this.settling);
    this.element.classList.add("settling");
    this.settling = setTimeout(() => this.element.classList.remove("settling"), DOUBLE_TAP);
  }

  // Without `onMove`, the cards cannot be tapped. `did` has the turn at which each seat last laid cards.
  show(board, { onMove = null, did = {}, best = null, wrong = null, open = false, between = null } = {}) {
    const rows = [...board.remembered, ...board.table].map((row) => [row.label, row.cards]);
    this.copies = this.faces.deal(new Map([["hand", board.hand.flat()], ...rows]));
    Object.assign(this, { board, onMove, did, best, wrong, open, between, chosen: null });
    this.draw();
  }

  get moves() {
    return this.onMove ? this.board.moves : [];
  }

  // Those that fit what has been tapped so far.
  get offered() {
    const { chosen } = this;
    if (!chosen) return this.moves.filter((move) => move.card === null);
    return this.moves.filter((move) => move.card === chosen.card);
  }

  make(move, copy) {
    this.faces.played = copy;
    this.settle();
    this.onMove(move);
  }

  tapHand(copy) {
    const moves = this.moves.filter((move) => move.card === copy.card);
    if (moves.length === 1) return this.make(moves[0], copy);
    this.chosen = this.chosen === copy ? null : copy;
    this.draw();
    if (this.chosen) this.element.querySelector(".choices button").focus({ preventScroll: true });
  }

  // A card on the table can be tapped if just one of the moves on offer takes it.
  takerOf(copy) {
    const takers = this.offered.filter((move) => move.takes.includes(copy.card));
    return takers.length === 1 ? takers[0] : null;
  }

  draw() {
    const { board } = this;
    const [me, ...others] = board.seats;
    const known = board.seats.filter(({ remembered }) => remembered.length);
    const seen = [
      ...board.remembered.map((row) => this.row(row)),
      ...known.map(({ name, remembered }) => h("p.facts", {}, `${name}: ${remembered.join(", ")}.`)),
    ];
    fill(
      this.element,
      h("ul.scores", { "aria-label": t("Score") }, board.scores.map(({ name, score }) => h("li", {}, h("span", {}, name), h("b", {}, score)))),
      h("ul.seats", { "aria-label": t("Players") }, others.map((seat) => this.seat(seat))),
      h(".middle", {}, board.table.map((row) => this.row(row, true))),
      h("p.facts", {}, board.facts.join(" ")),
      this.open && seen.length > 0 && h(".seen", {}, seen),
      this.between,
      h(".choices", {}, this.offered.map((move) => this.choice(move))),
      this.hand(),
      me.notes.length > 0 && h("p.facts", {}, `${me.name}: ${me.notes.join(", ")}`),
      !this.open && seen.length > 0 && section("seen", t("Cards seen so far"), h(".seen", {}, seen)),
    );
  }

  focus() {
    focusIfLost(this.element.querySelector(".choices button, .hand button"));
  }

  seat({ seat, name, notes, partner }) {
    const laid = this.did[seat] ? this.faces.laidAt(this.did[seat]) : [];
    return h(
      "li.seat",
      { is: { turn: seat === this.board.turn, partner } },
      h("div", {}, h("b", {}, name), h("small", {}, notes.join(", "))),
      laid.length > 0 && h(".fan.small", { role: "group", "aria-label": t("Just played") }, laid.map((copy) => picture(copy))),
    );
  }

  row({ label, cards, marked }, inPlay = false) {
    const copies = this.copies.get(label);
    const singledOut = copies[cards.lastIndexOf(marked)];
    const drawn = copies.map((copy) => {
      const taker = inPlay && this.takerOf(copy);
      const image = picture(copy, { marked: copy === singledOut });
      if (!taker) return image;
      return h("button.tappable.takable", { type: "button", "aria-label": taker.order, onclick: () => this.make(taker, this.chosen) }, image);
    });
    const size = { small: !inPlay, crowded: cards.length > CROWDED };
    return h("figure.row", {}, h(".fan", { is: size }, drawn), h("figcaption", {}, label));
  }

  choice(move) {
    const kind = move.move === this.best?.move ? "best" : move.move === this.wrong?.move ? "wrong" : "light";
    return button(move.order, () => this.make(move, this.chosen), { kind, "data-move": move.move });
  }

  hand() {
    const copies = [...this.copies.get("hand")];
    const first = (move) => move && copies.find((copy) => copy.card === move.card);
    const [best, wrong] = [first(this.best), first(this.wrong)];
    const hasCardMoves = this.moves.some((move) => move.card !== null);
    const card = (copy) => {
      const moves = this.moves.filter((move) => move.card === copy.card);
      const marks = { best: copy === best, wrong: copy === wrong && copy !== best, chosen: copy === this.chosen };
      const image = picture(copy, { ...marks, barred: hasCardMoves && !moves.length });
      if (!moves.length) return image;
      const label = moves.length === 1 ? moves[0].order : t("{card}: choose how to play it", { card: image.alt });
      const attributes = { type: "button", "aria-label": label, title: label, "data-key": `card ${copy.card} ${copy.face}` };
      const ways = moves.length > 1 ? { "aria-expanded": String(copy === this.chosen) } : { "data-move": moves[0].move };
      const badge = moves.length > 1 && h("span.badge", {}, moves.length);
      return h("button.tappable", { ...attributes, ...ways, onclick: () => this.tapHand(copy) }, image, badge);
    };
    const crowded = copies.length > CROWDED;
    const groups = this.board.hand.map((group) => h(".fan", { is: { crowded } }, copies.splice(0, group.length).map(card)));
    return h(".hand", { is: { crowded }, role: "group", "aria-label": t("Your hand") }, groups);
  }
}

// A move with what the playouts say of it.
export function verdict(move, heading, kind, ...more) {
  return h(
    `.verdict.${kind}`,
    {},
    h("small", {}, heading),
    h("h3", {}, move.order),
    move.figure && h("p.figure", {}, move.figure),
    (move.reasons ?? []).map((reason) => h("p", {}, reason)),
    more,
  );
}
