// Dresses up the server's text and numbers.

import { html } from "./dom.js";

const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const AS_TEXT = "\uFE0E"; // Without it, phones draw a suit's sign as an emoji.
const CARD = /\b((?:10|[2-9AJQK])[CDHS])\b/;

/** Text with each card, such as 8H, in its suit's sign and colour. */
export function dressed(text) {
  const card = (code) => html(`span.named.suit-${code.at(-1)}`, code.slice(0, -1) + SIGNS[code.at(-1)] + AS_TEXT);
  return text.split(CARD).map((part, index) => index % 2 ? card(part) : part);
}

export function signed(number) {
  return number === 0 ? "0" : (number > 0 ? "+" : "−") + Math.abs(number);
}

/** Only a certainty is 0% or 100%. */
export function percent(chance) {
  return `${Math.round(100 * (Number.isInteger(chance) ? chance : Math.min(Math.max(chance, 0.01), 0.99)))}%`;
}

export function countOf(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
