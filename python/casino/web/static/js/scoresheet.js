// A score by category, and the moves that led to it.

import { html } from "./dom.js";
import { dressed } from "./words.js";

export function logItems(log) {
  return log.map(({ text, news }) => html("li", dressed(text), news.map((line) => html("small", dressed(line)))));
}

export function scoresheet(sheet) {
  if (!sheet) return html("p.note", "Some of the captured cards are not known.");
  const { sides, rows, totals } = sheet;
  // A cell such as "3 (27 won)" is points, and then a remark.
  const cell = (text) => {
    const [points, ...remark] = text.split(" ");
    return html(
      points === "0" ? "td.none" : "td",
      html("b", points),
      remark.length > 0 && html("small", remark.join(" ")),
    );
  };
  const row = ([label, cells]) => html("tr", html("th", { scope: "row" }, dressed(label)), cells.map(cell));
  return html(
    "table.scoresheet",
    html("thead", html("tr", html("td"), sides.map((side) => html("th", { scope: "col" }, side)))),
    html("tbody", rows.map(row)),
    html("tfoot", totals.map(row)),
  );
}
