// Stepping through a game, and trying its mistakes again.
import { Board, verdict } from "./board.js";
import { button, fill, h, recall, remember } from "./dom.js";
import { field, select } from "./forms.js";
import { keptGames } from "./lobby.js";
import { lastLaid, told } from "./play.js";
import { save } from "./server.js";
import { t } from "./words.js";

export function showPasting(place) {
  const [status, found] = [place.status(), h("div")];
  const oninput = () => remember("pasted", text.value, "sessionStorage");
  const text = h("textarea", { rows: 8, spellcheck: "false", autocapitalize: "off", required: true, oninput }, recall("pasted", "", "sessionStorage"));
  const onsubmit = async (event) => {
    event.preventDefault();
    fill(found);
    const { games, refusals } = await status.ask("paste", { text: text.value });
    const links = games.map(({ id, table }) => place.link("review", { id }, table));
    if (links.length === 1 && !refusals.length) return (location.hash = links[0]);
    fill(
      found,
      refusals.map((refusal) => h("p.error", {}, refusal)),
      h(".buttons", {}, links.map((href, place) => h("a.button", { href }, t("Game {n}", { n: place + 1 })))),
    );
  };
  const form = h("form.panel", { onsubmit },
    h("h2", {}, t("Review a game from your table")),
    field(t("Paste a scoresheet or a record"), text, t("A scoresheet names the game on its first line, and then gives the cards in the order played.")),
    h("button.button.main", { type: "submit" }, t("Review")),
    status.element,
    found,
  );
  return h(".columns", {}, keptGames(place), form);
}

class Review {
  constructor(place) {
    Object.assign(this, { place, id: place.query.get("id"), board: new Board(), mistake: null, graded: null });
    [this.status, this.grading, this.trying] = [place.status(), place.status(), place.status()];
    [this.steps, this.answer, this.list, this.more] = [h(".panel.steps"), h("div", { "aria-live": "polite" }), h("div"), h(".panel")];
    const mistakes = h("section.panel", {}, h("h2", {}, t("Mistakes, the worst first")), this.grading.element, this.list);
    const beside = h(".beside", {}, this.status.element, this.trying.element, this.answer, mistakes, this.more);
    this.element = h(".with-table", {}, this.steps, this.board.element, beside);
    this.board.element.hidden = this.steps.hidden = true;
    addEventListener("keydown", (event) => this.pressed(event), { signal: place.leaving.signal });
    this.load();
  }

  async load() {
    const { id, place } = this;
    this.story = await this.status.ask("story", { id });
    if (place.moveTo(this.story.table)) return;
    const seat = parseInt(place.query.get("seat"));
    await this.go(parseInt(place.query.get("made")) || 0, seat in this.story.names ? seat : this.story.seat);
    this.graded = await this.grading.ask("mistakes", { id }, { doing: t("Looking at every choice…") });
    this.drawMistakes();
  }

  pressed({ key, target, altKey, metaKey }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && this.story && !altKey && !metaKey && !target.matches("input, select")) this.go(this.made + by);
  }

  async go(made, seat = this.seat, mistake = null) {
    const { id, story } = this;
    made = Math.min(Math.max(made, 0), story.turns.length - 1);
    if (Math.abs(made - this.made) !== 1 || seat !== this.seat) this.board.newDeal();
    Object.assign(this, { made, seat, mistake });
    if (!mistake) this.place.note({ made, seat });
    this.trying.cancel();
    this.position = await this.status.ask("step", { id, made, seat });
    this.drawBoard();
    this.drawSteps();
    this.drawMistakes();
    fill(this.answer, mistake && this.question(verdict({ ...mistake, order: mistake.played.order, reasons: [] }, t("{name} played", { name: story.names[seat] }), "bad")));
    if (!mistake) return;
    this.board.element.scrollIntoView();
    this.board.element.querySelector(".choices button, .hand button")?.focus({ preventScroll: true });
  }

  question(...shown) {
    return h(".panel", {}, shown, h("h2", {}, t("Find a better move.")), h("p.muted", {}, this.story.aim), button(t("Show the answer"), () => this.reveal()));
  }

  async attempt(move) {
    const { id, made, mistake } = this;
    const given = { id, made, move: move.move };
    const fault = move.move === mistake.best.move ? null : move.move === mistake.played.move ? mistake : await this.trying.ask("attempt", given);
    if (!fault) return this.reveal(move);
    this.drawBoard({ wrong: move });
    fill(this.answer, this.question(verdict({ ...move, figure: fault.figure }, t("Not the best"), "bad")));
  }

  reveal(found = null) {
    const { mistake, graded } = this;
    const { best, played, figure, reasons, seat } = mistake;
    const next = graded.mistakes[graded.mistakes.indexOf(mistake) + 1];
    const isBest = found?.move === best.move;
    this.drawBoard({ best, wrong: played, onMove: null });
    fill(this.answer, h(".panel", {},
      found && !isBest && verdict(found, t("As good, as far as can be told"), "good"),
      verdict(best, isBest ? t("Right") : t("The best move"), "good"),
      verdict({ ...played, figure, reasons }, t("{name} played", { name: this.story.names[seat] }), "bad"),
      next && button(t("Next mistake"), () => this.tryAgain(next), { kind: "main" }),
    ));
    this.answer.querySelector("button")?.focus({ preventScroll: true });
  }

  tryAgain(mistake) {
    return this.go(mistake.number - 1, mistake.seat, mistake);
  }

  // The story has every seat's cards, so it is left out while a mistake is tried again.
  drawBoard(marks = {}) {
    const turns = this.story.turns.slice(0, this.made + 1);
    const between = !this.mistake && h(".news.long", { role: "log" }, told(turns.slice(-1)));
    const onMove = this.mistake && ((move) => this.attempt(move));
    this.board.element.hidden = false;
    this.board.show(this.position, { did: lastLaid(turns), between, open: Boolean(this.mistake), onMove, ...marks });
  }

  drawSteps() {
    const { made, story, id } = this;
    const total = story.turns.length - 1;
    const label = t("After move {n} of {total}", { n: made, total });
    const download = async () => save(`${story.table.game}.jsonl`, await this.status.ask("download", { id }), "application/json");
    const slider = h("input", { type: "range", min: 0, max: total, value: made, "data-key": "slider" });
    slider.addEventListener("change", () => this.go(Number(slider.value)));
    this.steps.hidden = false;
    fill(
      this.steps,
      button("‹", () => this.go(this.made - 1), { "aria-label": t("Previous move") }),
      field(label, slider),
      button("›", () => this.go(this.made + 1), { "aria-label": t("Next move") }),
    );
    fill(
      this.more,
      field(t("Whose hand"), select("seat", [...story.names.entries()], this.seat, (seat) => this.go(this.made, Number(seat)))),
      button(t("Download the record"), download, { kind: "quiet" }),
    );
  }

  drawMistakes() {
    if (!this.graded) return;
    const { mistakes, totals } = this.graded;
    const row = (mistake) => {
      const heading = t("Move {n}, {name}: {move}", { n: mistake.number, name: this.story.names[mistake.seat], move: mistake.played.order });
      const attributes = { type: "button", "data-key": `mistake ${mistake.number}`, "aria-current": mistake === this.mistake && "true" };
      return h("li", {}, h("button.item", { ...attributes, onclick: () => this.tryAgain(mistake) }, h("b", {}, heading), h("small", {}, mistake.figure)));
    };
    fill(
      this.list,
      mistakes.length ? h("ol.mistakes", {}, mistakes.map(row)) : h("p", {}, t("No move is shown to be a mistake.")),
      totals.map((total) => h("p.muted.total", {}, total)),
    );
  }
}

export function showReview(place) {
  return new Review(place).element;
}
