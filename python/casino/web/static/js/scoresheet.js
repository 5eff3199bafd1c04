// A score by category.

import { html } from "./dom.js";
import { dressed } from "./words.js";

export function scoresheet({ sides, rows, totals }) {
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
