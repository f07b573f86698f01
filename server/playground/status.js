// Puts the state of a game into words and figures: the score, the status line and the solution.

import { ApiError } from "./api.js";
import { byId, create, setText } from "./dom.js";

/** @import { Game, Position } from "./game.js" */
/** @typedef {"plain" | "thinking" | "good" | "bad"} Tone */

/** @param {Game} game */
export function drawScore(game) {
  setText("fewest", distance(game.start));
  setText("to-go", distance(game.current));
}

/** @param {number[]} tiles */
export function drawPlan(tiles) {
  byId("plan", HTMLElement).replaceChildren(...tiles.map((tile) => create("li", "", tile)));
}

/**
 * @param {Tone} tone
 * @param {string} text
 */
export function drawStatus(tone, text) {
  byId("status", HTMLElement).dataset.tone = tone;
  setText("status-text", text);
}

/**
 * @param {Game} game
 * @returns {[Tone, string]}
 */
export function describe(game) {
  const { answer, error, hinted, tile } = game.current;
  if (error) return ["bad", explain(error)];
  if (!answer) return ["thinking", "Thinking… You can keep playing."];
  if (!answer.solvable) return ["bad", `Unsolvable. ${answer.reason}`];
  if (game.isSolved) return describeFinish(game);
  if (hinted) return ["plain", `Hint: slide tile ${answer.tiles[0]}.`];
  if (tile) return ["plain", `Tile ${tile} slid. ${moves(answer.steps)} to go.`];
  return ["plain", "Tap a tile beside the gap, or use the arrow keys."];
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) return "The service did not answer. Is it still running?";
  const { code, detail, lower_bound, max_steps } = error.problem;
  if (code === "busy") return "The service is busy with other searches. Try again in a moment.";
  if (code === "search_timeout" && lower_bound !== undefined) {
    return `The search ran out of time. It proved that this board takes at least ${moves(lower_bound)}.`;
  }
  if (max_steps !== undefined) return `No board is more than ${moves(max_steps)} from this goal.`;
  return detail;
}

/** @param {number} count */
export function moves(count) {
  return count === 1 ? "1 move" : `${count} moves`;
}

/**
 * @param {Game} game
 * @returns {[Tone, string]}
 */
function describeFinish({ movesMade, start: { answer } }) {
  if (movesMade === 0) return ["plain", "This is the goal. Shuffle to start a game."];
  const solved = `Solved in ${moves(movesMade)}`;
  if (!answer?.solvable) return ["good", `${solved}.`];
  if (answer.steps === movesMade) return ["good", `${solved}, the fewest possible!`];
  return ["good", `${solved}. It can be done in ${answer.steps}.`];
}

/** @param {Position} position */
function distance({ answer, error }) {
  if (answer) return answer.solvable ? String(answer.steps) : "∞";
  if (!error) return "…";
  const lowerBound = error instanceof ApiError && error.problem.lower_bound;
  return lowerBound ? `≥${lowerBound}` : "?";
}
