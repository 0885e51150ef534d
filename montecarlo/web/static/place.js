// Where a tab is. The screen and the table stand in its address, so that tabs are independent and links work.
import { recall, remember } from "./dom.js";
import { Status } from "./server.js";

export class Place {
  constructor() {
    const [screen, query] = location.hash.slice(1).split("?");
    this.screen = screen || "play";
    this.query = new URLSearchParams(query);
    this.statuses = [];
    this.leaving = new AbortController();
  }

  get choices() {
    const { query } = this;
    const rules = [...query].filter(([name]) => name.startsWith("r.")).map(([name, value]) => [name.slice(2), value]);
    return {
      game: query.get("game") ?? "",
      players: query.get("players"),
      rules: Object.fromEntries(rules),
      lang: query.get("lang") ?? recall("language", navigator.language),
      player: this.name,
    };
  }

  // A tab keeps the name that it began with, whatever is typed in another.
  get name() {
    const name = recall("name", recall("name", ""), "sessionStorage");
    remember("name", name, "sessionStorage");
    return name;
  }

  set name(name) {
    for (const storage of ["localStorage", "sessionStorage"]) remember("name", name, storage);
  }

  // The address of the game that this tab is in the middle of.
  get inPlay() {
    return recall(`in play ${this.menu.game}`, null, "sessionStorage");
  }

  set inPlay(address) {
    remember(`in play ${this.menu.game}`, address, "sessionStorage");
  }

  // Goes to a kept game's own table, unless it is there already.
  moveTo(table) {
    const isThere = this.link("", {}, table) === this.link("", {}, { ...this.choices, players: this.menu.players });
    const address = this.link(this.screen, { id: this.query.get("id") }, table);
    if (isThere || address === location.hash) return false;
    location.replace(address);
    return true;
  }

  // Of a screen at this table, or at another.
  link(screen, more = {}, table = this.choices) {
    const rules = Object.entries(table.rules ?? {}).map(([name, value]) => [`r.${name}`, value]);
    const pairs = [["game", table.game], ["players", table.players], ...rules, ["lang", this.query.get("lang")], ...Object.entries(more)];
    return `#${screen}?${new URLSearchParams(pairs.filter(([, value]) => value != null && value !== ""))}`;
  }

  // Changes the address without drawing the screen afresh.
  note(more) {
    for (const [name, value] of Object.entries(more)) {
      if (value === null) this.query.delete(name);
      else this.query.set(name, value);
    }
    history.replaceState(null, "", `#${this.screen}?${this.query}`);
    this.onNote?.();
  }

  // Names the table, for what a tab keeps about it.
  get key() {
    const { game, rules } = this.choices;
    return JSON.stringify([game, this.menu.players, rules]);
  }

  status() {
    this.statuses.push(new Status(this));
    return this.statuses.at(-1);
  }

  leave() {
    this.leaving.abort();
    this.statuses.forEach((status) => status.leave());
  }
}
