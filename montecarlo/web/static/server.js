// Asking the server. Any request may become a job, which is followed until it is done.
import { button, fill, h } from "./dom.js";
import { t } from "./words.js";

export class Cancelled extends Error {}

async function send(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error(t("The server does not answer. Start it again, and your game will be here."));
  });
  const report = await response.json();
  if (report.error) throw new Error(report.error);
  return report;
}

// A line that says what is being done, with a bar and a way to cancel, or what went wrong.
export class Status {
  constructor(place) {
    this.place = place;
    this.element = h(".status", { role: "status" });
    this.current = null;
    this.notices = [];
  }

  say(text, kind = "note") {
    this.bar = null;
    fill(this.element, text && h(`p.${kind}`, {}, text));
  }

  // Gives the result. One request at a time: a new one cancels the last, unless that is to `last`.
  ask(action, given = {}, options = {}) {
    const body = JSON.stringify({ choices: this.place.choices, given });
    return this.follow(() => send(`api/${action}`, { method: "POST", headers: { "Content-Type": "application/json" }, body }), options);
  }

  rejoin(job, options) {
    return this.follow(() => send(`jobs/${job}/0`), options);
  }

  async follow(start, { doing = t("Thinking…"), onResult, onJob, lasts = false }) {
    this.cancel();
    const work = (this.current = { job: null, lasts, stopped: false });
    this.say("");
    try {
      let result;
      for (let report = await start(); ; report = await send(`jobs/${report.job}/${report.version}`)) {
        if (!work.job) onJob?.(report.job);
        work.job = report.job;
        if (work.stopped && !report.done && !work.isLeft) this.stop(work);
        if (work.stopped || report.cancelled) throw new Cancelled();
        if ("result" in report) {
          result = report.result;
          onResult?.(result, report.done);
        }
        this.notices = report.notices;
        if (report.done) break;
        this.progress(report.doing || doing, report.share);
      }
      this.say("");
      return result;
    } catch (error) {
      if (work.stopped) throw new Cancelled();
      this.say(error instanceof Cancelled ? "" : error.message, "error");
      throw Object.assign(error, { isShown: true });
    } finally {
      if (this.current === work) this.current = null;
    }
  }

  progress(text, share) {
    if (!this.bar) {
      [this.text, this.bar] = [h("span"), h("progress", { "aria-label": t("Progress") })];
      fill(this.element, h(".working", {}, this.text, button(t("Cancel"), () => this.cancel(), { kind: "quiet" }), this.bar));
    }
    if (this.text.textContent !== text) this.text.textContent = text;
    if (share === null) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  stop({ job }) {
    if (job) fetch(`jobs/${job}/0`, { method: "DELETE", keepalive: true }).catch(() => {});
  }

  cancel() {
    if (!this.current) return;
    this.current.stopped = true;
    this.stop(this.current);
    this.current = null;
    this.say("");
  }

  // The screen is gone. Work that lasts goes on, to be rejoined.
  leave() {
    if (this.current?.lasts) Object.assign(this.current, { stopped: true, isLeft: true });
    else this.cancel();
  }
}

export function save(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
