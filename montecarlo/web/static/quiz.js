// Drills: the player answers first. It keeps a score, brings missed ones back, and has a hand of the day.
import { Board, verdict } from "./board.js";
import { button, fill, h, recall, remember, section } from "./dom.js";
import { t } from "./words.js";

const AGAIN_AFTER = 4; // other drills, before a missed one comes back

// `first` says whether each drill was right at the first try, and `due` after how many answers a missed one returns.
const noProgress = () => ({ format: 1, answers: 0, first: {}, due: {} });

export class Quiz {
  constructor(element, key) {
    Object.assign(this, { key: `drills ${key}`, questions: [], question: null, given: null, board: new Board() });
    this.progress = recall(this.key, noProgress());
    this.tally = h(".panel.tally");
    this.answer = h(".answer", { "aria-live": "polite" });
    fill(element, h(".with-table", {}, this.tally, this.board.element, h(".beside", {}, this.answer)));
    this.board.element.hidden = this.tally.hidden = true;
  }

  // More may come, until the set `isWhole`.
  offer(questions, isWhole) {
    Object.assign(this, { questions, isWhole });
    if (this.question) this.drawTally();
    else this.ask(this.next());
  }

  next() {
    const { first, due, answers } = this.progress;
    const missed = this.questions.filter(({ id }) => id in due).sort((a, b) => due[a.id] - due[b.id]);
    const fresh = this.questions.find(({ id }) => !(id in first));
    return missed.length && (due[missed[0].id] <= answers || !fresh) ? missed[0] : fresh;
  }

  // Everyone who has the same drills gets the same one on the same date.
  ofTheDay() {
    const now = new Date();
    const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / 86_400_000;
    return this.questions[(day * 7919) % this.questions.length];
  }

  ask(question, isOfTheDay = false) {
    Object.assign(this, { question, isOfTheDay, given: null });
    this.board.newDeal();
    this.draw();
    if (question && this.progress.answers) this.board.focus();
    window.scrollTo(0, 0);
    if (question) this.board.element.querySelector(".hand").scrollIntoView({ block: "nearest" });
  }

  judge(move) {
    const { id, verdicts } = this.question;
    const progress = (this.progress = recall(this.key, this.progress)); // another tab may have gone on
    this.given = verdicts.find((each) => each.move === move.move);
    progress.answers += 1;
    progress.first[id] ??= this.given.good;
    if (this.given.good) delete progress.due[id];
    else progress.due[id] = progress.answers + AGAIN_AFTER;
    remember(this.key, progress);
    this.draw();
    this.answer.querySelector("button").focus({ preventScroll: true });
    this.answer.scrollIntoView({ block: "nearest" });
  }

  startAgain() {
    if (!confirm(t("Forget your score for these drills?"))) return;
    for (const { id } of this.questions) {
      delete this.progress.first[id];
      delete this.progress.due[id];
    }
    remember(this.key, this.progress);
    this.ask(this.next());
  }

  drawTally() {
    const { questions, question, progress } = this;
    const tried = questions.filter(({ id }) => id in progress.first);
    const right = tried.filter(({ id }) => progress.first[id]).length;
    const level = question && [t("easy"), t("middling"), t("hard")][question.level - 1];
    const number = t("Drill {n} of {total}", { n: questions.findIndex(({ id }) => id === question?.id) + 1, total: questions.length });
    const again = question && !this.given && question.id in progress.due && t("one that you missed");
    this.tally.hidden = !questions.length;
    fill(
      this.tally,
      h("div", {},
        question && h("b", {}, [this.isOfTheDay ? t("Hand of the day") : number, again || level].join(" · ")),
        h("small.score", {}, t("Right first time: {right} of {tried}", { right, tried: tried.length })),
      ),
      this.isWhole && button(t("Hand of the day"), () => this.ask(this.ofTheDay(), true), { kind: "quiet" }),
      h("progress", { max: questions.length, value: tried.length, "aria-label": t("Drills tried") }),
    );
  }

  draw() {
    const { question, given } = this;
    const again = button(t("Start again"), () => this.startAgain(), { kind: "quiet" });
    this.drawTally();
    this.board.element.hidden = !question;
    if (!question) {
      return fill(this.answer, this.isWhole && this.questions.length > 0 && h(".panel", {}, h("h2", {}, t("You have got them all right.")), again));
    }
    const moveOf = (found) => ({ ...question.board.moves.find(({ move }) => move === found.move), ...found });
    const story = question.story && section("story", t("What has happened"), h("p", {}, question.story));
    const between = h("p.prompt", {}, t("What is your best move?"), h("small", {}, question.aim));
    if (!given) {
      this.board.show(question.board, { open: true, between, onMove: (move) => this.judge(move) });
      return fill(this.answer, story && h(".panel", {}, story), this.progress.answers > 0 && again);
    }
    const [best, own] = [moveOf(question.verdicts[0]), moveOf(given)];
    const step = question.step && h("p.step", {}, question.step);
    const isSame = best.move === own.move;
    this.board.show(question.board, { open: true, between, best, wrong: given.good ? null : own });
    fill(
      this.answer,
      h(".panel", {},
        !isSame && verdict(own, given.good ? t("As good, as far as can be told") : t("Not the best"), given.good ? "good" : "bad"),
        verdict(isSame ? best : { ...best, reasons: [] }, isSame ? t("Right") : t("The best move"), "good", step),
        button(t("Next drill"), () => this.ask(this.next()), { kind: "main" }),
      ),
    );
  }
}
