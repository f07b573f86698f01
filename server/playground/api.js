// The calls to tilepath. This file depends on no other, so it can be copied on its own.

/** @typedef {number[]} Board The tiles row by row, with 0 for the blank. */

/**
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {number} rows
 * @property {number} columns
 * @property {Board} goal
 * @property {number} max_steps
 * @property {number} max_random_steps
 * @property {number[]} [boards_by_steps] Absent where there are too many boards to count.
 */

/**
 * @typedef {{ solvable: true, steps: number, moves: string, tiles: number[] }
 *   | { solvable: false, reason: string }} Answer
 */

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} detail
 * @property {number} [lower_bound] With `search_timeout`: no solution is shorter than this.
 * @property {number} [max_steps] When a shuffle asks for more steps than the goal allows.
 */

/** @typedef {{ url: URL, body?: string, reply: Promise<{ status: number, text: string }> }} Call */

// Relative to the page, so that a proxy may serve both under any path prefix.
const SERVICE = new URL(".", document.baseURI);

/** An error that the service answered with. */
export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @type {((call: Call) => void) | undefined} */
let observer;

/** @param {(call: Call) => void} callback Told of each call as it starts. */
export function observeCalls(callback) {
  observer = callback;
}

/** @returns {Promise<Puzzle[]>} */
export async function listPuzzles() {
  return (await call("puzzles", {})).puzzles;
}

/**
 * Aborting `signal` also stops the search on the server.
 * @param {string} puzzle
 * @param {{ board: string, goal?: string }} query
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export function solve(puzzle, query, signal) {
  return call(puzzle, { query, signal });
}

/**
 * @param {string} puzzle
 * @param {{ steps: number, goal?: string }} query
 * @param {AbortSignal} signal
 * @returns {Promise<Board>}
 */
export async function randomBoard(puzzle, query, signal) {
  return (await call(`${puzzle}/random`, { query, signal })).board;
}

/**
 * Reads a board in any spelling: verifying no moves returns the board as the service understood it.
 * @param {string} puzzle
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<Board>}
 */
export async function parseBoard(puzzle, text, signal) {
  // As its own goal, the board needs no search however hard it is.
  const json = { board: text, goal: text, moves: "" };
  return (await call(`${puzzle}/verify`, { json, signal })).board;
}

/**
 * The shortest spelling of a board: one-digit tiles need no separator.
 * @param {Board} board
 */
export function spell(board) {
  return board.join(board.length > 10 ? " " : "");
}

/**
 * @param {string} path
 * @param {{ query?: object, json?: object, signal?: AbortSignal }} request
 */
async function call(path, { query = {}, json, signal }) {
  const url = new URL(path, SERVICE);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, value);
  }
  const body = json && JSON.stringify(json);
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const reply = fetch(url, { ...post, signal }).then(async (response) => ({
    status: response.status,
    text: await response.text(),
  }));
  observer?.({ url, body, reply });

  const { status, text } = await reply;
  if (status !== 200) throw new ApiError(JSON.parse(text));
  return JSON.parse(text);
}
