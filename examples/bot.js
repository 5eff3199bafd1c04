// A bot that takes the most valuable cards that it can, and otherwise gives away the least.
// To try it: casino arena "cmd:deno run examples/bot.js" random
import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

function worth(card) {
  const points = card === "10D" ? 2 : card === "2S" || card.startsWith("A") ? 1 : 0;
  return 0.2 + points + (card.endsWith("S") ? 0.1 : 0);
}

function gain({ kind, card, cards }) {
  return kind === "capture" ? [card, ...cards].reduce((sum, each) => sum + worth(each), 0) : -worth(card);
}

for await (const line of createInterface({ input: stdin })) {
  const { event, moves } = JSON.parse(line);
  if (event !== "turn") continue;
  const best = moves.reduce((best, move) => gain(move) > gain(best) ? move : best);
  stdout.write(`${best.text}\n`);
}
