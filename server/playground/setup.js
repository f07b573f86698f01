// The controls that set up a game: the choice of puzzle, the difficulty, and a typed board and goal.

import { ApiError, parseBoard, randomBoard, spell } from "./api.js";
import { byId, create, setText } from "./dom.js";
import { moves } from "./status.js";

/** @import { Board, Puzzle } from "./api.js" */
/** @typedef {{ board: Board, goal: Board }} Setup */

const difficulty = byId("difficulty", HTMLInputElement);
const fields = {
  board: byId("board-field", HTMLTextAreaElement),
  goal: byId("goal-field", HTMLTextAreaElement),
};

difficulty.addEventListener("input", drawDifficulty);

/**
 * @param {Puzzle[]} puzzles
 * @param {(puzzle: Puzzle) => void} onPick
 */
export function offerPuzzles(puzzles, onPick) {
  for (const puzzle of puzzles) {
    const radio = create("input", "visually-hidden");
    Object.assign(radio, { type: "radio", name: "puzzle", id: `pick-${puzzle.name}` });
    radio.addEventListener("change", () => onPick(puzzle));
    // Left on the radio button after a click, the arrow keys would change the puzzle, not play it.
    const label = create("label", "", `${puzzle.name} `);
    label.addEventListener("pointerup", () => setTimeout(() => radio.blur()));
    label.append(create("small", "", `${puzzle.rows}×${puzzle.columns}`), radio);
    byId("puzzles", HTMLElement).append(label);
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {{ board: string, goal: string }} texts
 */
export function resetSetup(puzzle, texts) {
  byId(`pick-${puzzle.name}`, HTMLInputElement).checked = true;
  fields.board.value = texts.board;
  fields.goal.value = texts.goal;
  fields.goal.placeholder = puzzle.goal
    .map((tile, cell) => `${tile || "_"}${(cell + 1) % puzzle.columns ? " " : "\n"}`)
    .join("")
    .trim();
  fields.goal.rows = puzzle.rows;
  difficulty.max = String(puzzle.max_random_steps);
  drawDifficulty();
}

export function clearSetupErrors() {
  showFieldError("board", "");
  showFieldError("goal", "");
}

/**
 * A random board at the chosen difficulty, for the typed goal if there is one.
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<Setup>}
 */
export async function shuffledSetup(puzzle, signal) {
  const goal = await readField("goal", puzzle, signal);
  const query = { steps: difficulty.valueAsNumber, goal: goal && spell(goal) };
  try {
    return { board: await randomBoard(puzzle.name, query, signal), goal: goal ?? puzzle.goal };
  } catch (error) {
    // Some goals have no board as far away as the default goal has.
    if (error instanceof ApiError && error.problem.max_steps) {
      difficulty.valueAsNumber = error.problem.max_steps;
      drawDifficulty();
    }
    throw error;
  }
}

/**
 * The typed board and goal. Without a typed board, a shuffled one.
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<Setup>}
 */
export async function typedSetup(puzzle, signal) {
  const board = await readField("board", puzzle, signal);
  if (!board) return shuffledSetup(puzzle, signal);
  return { board, goal: (await readField("goal", puzzle, signal)) ?? puzzle.goal };
}

/**
 * @param {keyof fields} name
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
async function readField(name, puzzle, signal) {
  const text = fields[name].value;
  if (!text.trim()) return undefined;
  try {
    return await parseBoard(puzzle.name, text, signal);
  } catch (error) {
    if (!(error instanceof ApiError) || error.problem.code === "busy") throw error;
    showFieldError(name, error.message);
    throw new ApiError({
      ...error.problem,
      detail: `The ${name} could not be read: ${error.message}.`,
    });
  }
}

/**
 * @param {keyof fields} name
 * @param {string} message
 */
function showFieldError(name, message) {
  fields[name].ariaInvalid = String(message !== "");
  setText(`${name}-error`, message);
}

function drawDifficulty() {
  setText("difficulty-text", moves(difficulty.valueAsNumber));
  difficulty.ariaValueText = moves(difficulty.valueAsNumber);
}
