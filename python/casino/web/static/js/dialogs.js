// Dialogs, and the bar that tells of trouble.

import { post, refusalsTo } from "./api.js";
import { html } from "./dom.js";
import { dressed } from "./words.js";

/** Shows a dialog. It resolves to the label of the button pressed, or to "" after Escape. The first is the default. */
export function ask(title, content, labels) {
  const buttons = labels.map((value, index) =>
    html(index ? "button.button" : "button.button.primary", { value, autofocus: !index }, value)
  );
  const dialog = html(
    "dialog",
    { "aria-label": title },
    html("h2.title", title),
    html("div.contents", { tabindex: 0 }, content),
    html("form.row", { method: "dialog" }, buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    })
  );
}

export function showRules(rules) {
  const section = ({ title, paragraphs }) => [html("h3", title), paragraphs.map((text) => html("p", dressed(text)))];
  post("rules", { rules }).then((book) => ask("The rules", book.sections.map(section), ["Close"]), report);
}

export function showKeys() {
  const keys = [
    ["1 2 3 4", "Choose a card of the hand"],
    ["← ↑ → ↓ Enter", "Go to a card, and choose it"],
    ["a", "Add all the table cards that fit"],
    ["Esc", "Put everything back"],
    ["c b t", "Capture, build, trail"],
    ["h u r", "Hint, undo, rules"],
  ];
  const row = ([names, does]) => [html("dt", names.split(" ").map((name) => html("kbd", name))), html("dd", does)];
  ask("The keys", html("dl.keys", keys.map(row)), ["Close"]);
}

/** Shows a message across the top of the page, or with "" clears it. */
export function warn(message) {
  const bar = document.getElementById("alert");
  if (bar.textContent !== message) bar.textContent = message;
}

export const report = refusalsTo(warn);
