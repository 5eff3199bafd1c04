// Sizes the table's cards, so that all of them are in sight however many there are.

const WIDEST = 100;
const NARROWEST_IN_ONE_ROW = 78;
const NARROWEST = 28;
// These are in card widths, and agree with board.css.
const HEIGHT = 1.4;
const GAP = 0.12;
const FAN = 0.52;

export function fitCards(table) {
  const widths = [...table.children].map((item) => 1 + FAN * Math.max(0, item.querySelectorAll(".card").length - 1));
  const { clientWidth: width, clientHeight: height } = table;
  const fits = (size) =>
    Math.max(...widths) + GAP <= width / size &&
    countRows(widths, width / size - GAP) * (HEIGHT + GAP) + 2 * GAP <= height / size;
  const inOneRow = width / widths.reduce((sum, each) => sum + each + GAP, 2 * GAP);
  let size = Math.floor(Math.min(WIDEST, width / 4.8, inOneRow >= NARROWEST_IN_ONE_ROW ? inOneRow : Infinity));
  while (size > NARROWEST && !fits(size)) size -= 1;
  table.style.setProperty("--card", `${size}px`);
}

function countRows(widths, room) {
  let [rows, used] = [1, 0];
  for (const width of widths) {
    if (used + width > room) [rows, used] = [rows + 1, 0];
    used += width + GAP;
  }
  return rows;
}
