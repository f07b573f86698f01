// The chart of boards by their distance from the goal, with the current board marked.

import { byId, create, setText } from "./dom.js";
import { moves } from "./status.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
export function drawChart(game) {
  const { boards_by_steps: counts, max_steps } = game.puzzle;
  const { answer } = game.current;
  const marked = answer?.solvable ? answer.steps : undefined;
  const tallest = Math.max(...(counts ?? [1]));

  const bars = Array.from({ length: max_steps + 1 }, (_, steps) => {
    const bar = create("div", steps === marked ? "bar marked" : "bar");
    bar.dataset.steps = String(steps);
    if (counts) {
      bar.style.setProperty("--height", String(counts[steps] / tallest));
      bar.title = `${moves(steps)}: ${counts[steps].toLocaleString("en")}`;
    }
    return bar;
  });
  const chart = byId("chart", HTMLElement);
  chart.replaceChildren(...bars);
  chart.classList.toggle("ruler", !counts);
  setText("chart-title", counts ? "Boards by distance" : "Distance from the goal");
  setText("chart-end", moves(max_steps));
  setText("chart-caption", caption(game, marked));
}

/**
 * @param {Game} game
 * @param {number | undefined} steps
 */
function caption({ puzzle: { boards_by_steps: counts }, customGoal }, steps) {
  const here = steps === undefined ? "" : `This board is ${moves(steps)} from the goal. `;
  if (!counts) return `${here}With ten trillion solvable boards, there are too many to count here.`;
  if (customGoal) return `${here}The bars count boards for the default goal; yours may differ.`;

  const total = counts.reduce((sum, count) => sum + count).toLocaleString("en");
  if (steps === undefined) return `${total} boards can reach the goal, and as many cannot.`;
  if (steps === 0) return `This is the goal, which ${total} boards can reach.`;
  const count = counts[steps].toLocaleString("en");
  return `${here}Boards at that distance: ${count} of ${total}.`;
}
