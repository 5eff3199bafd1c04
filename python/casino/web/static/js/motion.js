// Time and movement. With reduced motion nothing moves, but a move still stays on show long enough to be read.

import { setting } from "./settings.js";

const FLIGHT_MS = 380;
const EASING = "cubic-bezier(.3, .1, .2, 1)";

export const PACES = [[2, "Slow"], [1, "Normal"], [0.5, "Fast"], [0, "Instant"]];

export function isStill() {
  return setting("pace") === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Waits that long at the normal pace. */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds * setting("pace")));
}

/** Moves an element, wherever it is laid out, from one rectangle of the window to another. */
export async function fly(element, from, to, options = {}) {
  const home = element.getBoundingClientRect();
  const at = (box) => ({
    transform: `translate(${box.x - home.x}px, ${box.y - home.y}px) scale(${box.width / home.width})`,
    zIndex: 5,
  });
  const timing = { duration: FLIGHT_MS * Math.min(1, setting("pace")), easing: EASING, fill: "backwards", ...options };
  await Promise.allSettled([element.animate([at(from), at(to)], timing).finished]);
}

/** Flies a copy of an element, for a card that is no longer on the page. */
export async function flyCopy(element, from, to, options) {
  const copy = element.cloneNode(true);
  copy.classList.add("flying");
  copy.style.width = `${from.width}px`;
  document.body.append(copy);
  await fly(copy, from, to, options);
  copy.remove();
}
