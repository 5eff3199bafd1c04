// Draws cards. A card is its notation, such as "10D".

import { html, svg } from "./dom.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };

export const PACK = Object.keys(SUIT_NAMES).flatMap((suit) => RANKS.map((rank) => rank + suit));

// The centres of the pips, on a face of 100 by 140.
const middle = (...heights) => heights.map((y) => [50, y]);
const sides = (...heights) => heights.flatMap((y) => [[35, y], [65, y]]);
const PIPS = {
  2: middle(34, 106),
  3: middle(34, 70, 106),
  4: sides(34, 106),
  5: [...sides(34, 106), ...middle(70)],
  6: sides(34, 70, 106),
  7: [...sides(34, 70, 106), ...middle(52)],
  8: [...sides(34, 70, 106), ...middle(52, 88)],
  9: [...sides(30, 57, 83, 110), ...middle(70)],
  10: [...sides(30, 57, 83, 110), ...middle(43, 97)],
};

export const rankOf = (card) => card.slice(0, -1);
export const nameOfRank = (rank) => RANK_NAMES[rank] ?? rank;
const parts = (card) => [rankOf(card), card.at(-1)];

/** A button named as the card is spoken. */
export function cardButton(card, onclick) {
  const [rank, suit] = parts(card);
  const name = `${nameOfRank(rank)} of ${SUIT_NAMES[suit]}`;
  return html("button.card", { type: "button", "aria-label": name, "data-card": card, onclick }, cardFace(card));
}

export function cardBack() {
  return html("span.back");
}

/** Both a full face and a simpler one, which the style sheet shows when the card is small. */
export function cardFace(card) {
  const [rank, suit] = parts(card);
  const pip = (x, y, size) =>
    svg("use", { href: `#suit-${suit}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
  const index = (x, y, widest) =>
    svg("text", { x, y, textLength: rank === "10" && widest, lengthAdjust: "spacingAndGlyphs" }, rank);
  const corner = () => [index(13, 23, 19), pip(13, 33, 12)];
  const court = () => [svg("use", { href: `#court-${rank}` })];

  let centre;
  if (rank === "A") centre = pip(50, 70, 46);
  else if (rank in PIPS) centre = PIPS[rank].map(([x, y]) => y > 70 ? turned(pip(x, 140 - y, 20)) : pip(x, y, 20));
  else centre = [svg("rect.frame", { x: 26, y: 14, width: 48, height: 112, rx: 3 }), court(), turned(court())];

  const full = svg("g.full", centre, corner(), turned(corner()));
  const simple = svg("g.simple", index(28, 48, 46), pip(26, 72, 30), pip(66, 106, 50));
  return html(`span.face.suit-${suit}`, svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, full, simple));
}

function turned(shapes) {
  return svg("g", { transform: "rotate(180 50 70)" }, shapes);
}
