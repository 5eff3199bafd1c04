// The keyboard.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Whether the user last pressed a key, and not a pointer. */
export let usesKeyboard = false;
addEventListener("keydown", () => usesKeyboard = true, { capture: true });
addEventListener("pointerdown", () => usesKeyboard = false, { capture: true });

/** Runs `handlers[key]` while `owner` is on the page, unless the key is meant for a field, a dialog or the browser. */
export function onKeys(owner, handlers) {
  document.addEventListener("keydown", (event) => {
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey ||
      document.activeElement.closest("input:not([type=checkbox]), textarea, select, dialog");
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (isTaken || !owner.isConnected || !Object.hasOwn(handlers, key)) return;
    event.preventDefault();
    handlers[key]();
  });
}

/** On an arrow key, moves the focus to the nearest button of `area` in that direction. */
export function focusNeighbour(event, area) {
  if (!(event.key in DIRECTIONS) || event.altKey) return;
  event.preventDefault();
  const [dx, dy] = DIRECTIONS[event.key];
  const from = event.target.getBoundingClientRect();
  const distance = (button) => {
    const to = button.getBoundingClientRect();
    const [x, y] = [to.x - from.x, to.y - from.y];
    const [along, across] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    return along > 8 ? along + across * (dx ? 8 : 0.3) : Infinity;
  };
  const ahead = [...area.querySelectorAll("button")].filter((button) => distance(button) < Infinity);
  ahead.sort((a, b) => distance(a) - distance(b))[0]?.focus();
}
