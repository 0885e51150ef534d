// A game against the computer, with hint, undo and the coach.
import { Board, verdict } from "./board.js";
import { button, fill, focusIfLost, h, recall, remember, section } from "./dom.js";
import { field, rulesInBrief } from "./forms.js";
import { Cancelled, save } from "./server.js";
import { t } from "./words.js";

const PAUSE = 650; // milliseconds, between the others' moves

// The turn of this deal at which each seat last laid cards.
export function lastLaid(turns) {
  const start = turns.findLastIndex((turn, place) => turn.then.length && place < turns.length - 1);
  return Object.fromEntries(turns.slice(start + 1).filter((turn) => turn.laid.length).map((turn) => [turn.seat, turn]));
}

export function told(turns) {
  return turns.flatMap(({ lines, then }) => [lines, then]).filter((lines) => lines.length).map((lines) => h("p", {}, lines.join(" ")));
}

class Game {
  constructor(place) {
    Object.assign(this, { place, id: place.query.get("id"), board: new Board(), state: null, isBusy: true });
    [this.status, this.thinking, this.coaching] = [place.status(), place.status(), place.status()];
    this.news = h(".news", { role: "log", "aria-label": t("What has happened") });
    [this.tools, this.advice, this.more] = [h(".buttons.tools"), h("div", { "aria-live": "polite" }), h(".panel")];
    const beside = h(".beside", {}, this.tools, this.status.element, this.thinking.element, this.coaching.element, this.advice, this.more);
    this.element = h(".with-table", {}, this.board.element, beside);
    this.board.element.hidden = this.more.hidden = true;
    this.board.element.addEventListener("click", () => this.skip?.(), true);
    this.resume();
  }

  async resume() {
    const { place, id } = this;
    place.inPlay = null;
    fill(this.tools, h("a.button", { href: place.link("play") }, t("New game")));
    const state = await this.status.ask("resume", { id }, { doing: t("Dealing…") });
    if (!place.moveTo(state.table)) await this.show(state);
  }

  // After a refusal, such as when another tab has moved, the game is shown as it stands.
  async change(action, given = {}) {
    if (this.isBusy) return false;
    this.isBusy = true;
    this.thinking.cancel();
    this.coaching.cancel();
    fill(this.advice);
    try {
      return await this.status.ask(action, { id: this.id, made: this.state.made, ...given });
    } catch (error) {
      this.isBusy = false;
      await this.show(await this.status.ask("resume", { id: this.id }));
      if (!(error instanceof Cancelled)) this.status.say(error.message, "error");
      return false;
    }
  }

  async move({ move }) {
    const { made, boards } = this.state;
    const state = await this.change("move", { move });
    if (!state) return;
    if (recall("coach", true) && boards.at(-1).moves.length > 1) this.coach(made);
    await this.show(state);
  }

  async undo() {
    const state = await this.change("undo");
    if (!state) return;
    this.board.newDeal();
    await this.show(state);
  }

  async coach(made) {
    const found = await this.coaching.ask("coach", { id: this.id, made }, { doing: t("The coach is looking at your move…") });
    if (!found) return;
    const back = this.state.can_undo && button(t("Take it back"), () => (this.goOn?.(), this.shown.then(() => this.undo())));
    const better = h("p", {}, h("b", {}, t("Better: {move}.", { move: found.best.order })));
    fill(this.advice, h(".panel", {}, verdict({ ...found, order: found.played.order }, t("The coach queries your move"), "bad", better), back));
    await this.shown;
    if (!this.advice.firstChild) return;
    this.news.append(h("p.remark", {}, `${t("The coach queries your move")}: ${found.figure}`));
    this.news.scrollTop = this.news.scrollHeight;
  }

  async hint() {
    const { moves: [best, ...others] } = await this.thinking.ask("hint", { id: this.id, made: this.state.made });
    const close = others.filter(({ good }) => good).map(({ order }) => order);
    const asGood = close.length > 0 && h("p.muted", {}, t("About as good: {moves}.", { moves: close.join("; ") }));
    this.drawBoard(this.state.boards.at(-1), this.state.turns, { best });
    fill(this.advice, h(".panel", {}, verdict(best, t("Hint"), "good", asGood)));
    this.advice.querySelector(".figure").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  show(state) {
    return (this.shown = this.playThrough(state));
  }

  // Shows each move in turn. A tap on the table skips to the end, but a deal's result waits to be read.
  async playThrough(state) {
    const earlier = this.state?.boards.at(-1);
    let skips = matchMedia("(prefers-reduced-motion: reduce)").matches;
    Object.assign(this, { state, isBusy: true });
    this.drawTools();
    for (const [place, board] of state.boards.entries()) {
      if (this.place.leaving.signal.aborted) return;
      const turns = state.turns.slice(0, state.turns.length - (state.boards.length - 1 - place));
      const isLast = place === state.boards.length - 1;
      if (earlier && turns.at(-1).then.length && turns.at(-1).lines.length && !(isLast && state.over)) {
        const ended = [...turns.slice(0, -1), { ...turns.at(-1), then: [] }];
        const seats = board.seats.map((seat) => ({ ...seat, notes: [], remembered: [] }));
        this.drawBoard({ seats, turn: null, scores: [], hand: [], table: [], remembered: [], facts: [], moves: [] }, ended);
        await new Promise((resolve) => {
          this.goOn = resolve;
          this.news.append(button(t("Next deal"), resolve, { kind: "main" }));
          this.news.lastChild.focus();
        });
        this.board.newDeal();
      }
      this.isBusy = !isLast;
      this.drawBoard(board, turns);
      if (isLast || skips) continue;
      await new Promise((resolve) => {
        this.skip = this.goOn = () => resolve((skips = true));
        setTimeout(resolve, turns.at(-1).laid.length ? PAUSE : PAUSE / 2);
      });
    }
    this.drawTools();
    if (state.ended && !state.over) this.status.say(t("This game was ended early."));
    if (!earlier) return;
    if (state.ended) focusIfLost(this.tools.firstChild);
    else this.board.focus();
    (state.ended ? this.tools : this.board.element.querySelector(".hand")).scrollIntoView({ block: "nearest" });
  }

  drawBoard(board, turns, marks = {}) {
    const own = turns.findLastIndex(({ seat }) => seat === board.seats[0].seat);
    const recent = turns.slice(Math.max(own, 0));
    const isMine = !this.isBusy && board.moves.length > 0;
    const lines = [...told(recent), ...(isMine ? [h("p.prompt", {}, t("Your turn."))] : [])];
    const kept = [...this.news.children].findIndex((line, place) => !line.isEqualNode(lines[place] ?? null)) >>> 0;
    [...this.news.children].slice(kept).forEach((line) => line.remove()); // so that only what is new is read aloud
    this.news.append(...lines.slice(this.news.children.length));
    this.news.classList.toggle("long", board.turn === null);
    this.board.element.hidden = false;
    this.board.show(board, { did: lastLaid(turns), between: this.news, onMove: isMine ? (move) => this.move(move) : null, ...marks });
    this.news.scrollTop = this.news.scrollHeight;
  }

  drawTools() {
    const { place, state, id, isBusy } = this;
    const review = place.link("review", { id }, state.table);
    const again = async () => {
      const { unit, opponents } = state.deal;
      location.hash = place.link("play", { id: await this.status.ask("deal", { unit, opponents }) });
    };
    const coach = h("input", { type: "checkbox", checked: recall("coach", true), "data-key": "coach", onchange: (event) => remember("coach", event.target.checked) });
    const playing = [
      button(t("Hint"), () => this.hint(), { disabled: isBusy }),
      button(t("Undo"), () => this.undo(), { disabled: isBusy || !state.can_undo }),
      h("label.toggle", {}, coach, t("Coach")),
    ];
    const finished = [h("a.button.main", { href: review }, t("Review this game")), button(t("Deal again"), again)];
    fill(this.tools, state.ended && !isBusy ? finished : playing);
    place.inPlay = state.ended ? null : location.hash;

    const link = new URL(place.link("deal", state.deal, state.table), location.href).href;
    const reach = state.ended ? t("It opens for anyone who runs this program.") : t("It opens on this computer, or on a phone that can open this page.");
    const giveUp = async () => confirm(t("End this game now?")) && (await this.status.ask("give_up", { id }), (place.inPlay = null), (location.hash = review));
    const download = async () => save(`${state.table.game}.jsonl`, await this.status.ask("download", { id }), "application/json");
    this.more.hidden = false;
    fill(
      this.more,
      rulesInBrief(place.menu),
      section("story", t("What has happened"), !isBusy && told(state.turns)),
      section("share", t("Give a friend the same deal"),
        field(t("Link"), h("input", { readonly: true, value: link, name: "link", onfocus: (event) => event.target.select() }), reach),
      ),
      h(".buttons", {},
        state.ended ? button(t("Download the record"), download, { kind: "quiet" }) : button(t("End and review"), giveUp, { kind: "quiet" }),
        h("a.button.quiet", { href: place.link("play") }, t("New game")),
      ),
    );
  }
}

export function showGame(place) {
  return new Game(place).element;
}
