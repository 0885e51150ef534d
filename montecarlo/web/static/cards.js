// Pictured cards. The server draws their faces.
import { h } from "./dom.js";

let pack = new Map();

export function useCards(cards) {
  pack = new Map(cards.map((each) => [each.card, { ...each, faces: each.faces.map(imageOf) }]));
}

export function imageOf(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function allCards() {
  return [...pack.values()];
}

export function picture({ card, face = 0 }, is = {}) {
  const { faces, name } = pack.get(card);
  return h("img.card", { src: faces[face % faces.length], alt: name, draggable: "false", is });
}

// Where suits play no part, a card has several faces. This gives each copy one, and lets it keep that as it moves.
export class Faces {
  constructor() {
    this.places = new Map();
    this.arrived = new Map();
    this.laid = new Map();
    this.played = null;
  }

  // `places` maps names to cards, and the result maps them to {card, face}. The one named `hand` is the player's.
  deal(places) {
    const dealt = new Map();
    const moved = [];
    for (const [name, before] of this.places) {
      const left = [...before].sort((a, b) => (a === this.played) - (b === this.played));
      const take = (card) => left.splice(left.findIndex((copy) => copy.card === card) >>> 0, 1)[0];
      dealt.set(name, (places.get(name) ?? []).map(take));
      moved.push(...left.map((copy) => ({ copy, fromHand: name === "hand" })));
    }
    const used = [...this.places.values()].flat();
    for (const [name, cards] of places) {
      const copies = cards.map((card, place) => {
        if (dealt.get(name)?.[place]) return dealt.get(name)[place];
        const [found] = moved.splice(moved.findIndex(({ copy }) => copy.card === card) >>> 0, 1);
        const faces = used.filter((copy) => copy.card === card).map((copy) => copy.face);
        const copy = found?.copy ?? { card, face: [0, 1, 2, 3].find((face) => !faces.includes(face)) ?? faces.length };
        used.push(copy);
        if (name !== "hand" && (!found || found.fromHand)) this.arrived.set(card, copy);
        return copy;
      });
      dealt.set(name, copies);
    }
    this.places = dealt;
    return dealt;
  }

  laidAt({ number, laid }) {
    if (!this.laid.has(number)) this.laid.set(number, laid.map((card) => this.arrived.get(card) ?? { card }));
    return this.laid.get(number);
  }
}
