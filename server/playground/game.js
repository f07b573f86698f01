// One game: the positions played so far, and what the service says about each.

import { solve, spell } from "./api.js";

/** @import { Answer, Board, Puzzle } from "./api.js" */

/**
 * An answer is kept on the position that asked for it, so a late one cannot overwrite a newer one.
 * @typedef {object} Position
 * @property {Board} board
 * @property {number} [tile] The tile that slid to get here.
 * @property {Answer} [answer]
 * @property {unknown} [error] Why there is no answer.
 * @property {AbortController} [search] Present while the answer is on its way.
 * @property {boolean} [hinted]
 */

/** @typedef {"up" | "down" | "left" | "right"} Direction Where a tile slides. */

export class Game {
  /** @type {Position[]} */
  #positions;
  #onChange;

  /**
   * @param {Puzzle} puzzle
   * @param {Board} board
   * @param {Board} goal
   * @param {() => void} onChange Called after each move and each answer.
   */
  constructor(puzzle, board, goal, onChange) {
    this.puzzle = puzzle;
    this.goal = goal;
    this.#positions = [{ board }];
    this.#onChange = onChange;
  }

  get start() {
    return this.#positions[0];
  }

  get current() {
    return this.#positions[this.movesMade];
  }

  get movesMade() {
    return this.#positions.length - 1;
  }

  get isSolved() {
    return spell(this.current.board) === spell(this.goal);
  }

  /** The goal as a parameter: left out when it is the puzzle's default. */
  get customGoal() {
    return spell(this.goal) === spell(this.puzzle.goal) ? undefined : spell(this.goal);
  }

  /** The tiles to slide from here to the goal, if they are known. */
  get plan() {
    const { answer } = this.current;
    return answer?.solvable ? answer.tiles : [];
  }

  /** @returns {Record<Direction, number | undefined>} The tile that can slide each way, if any. */
  get movableTiles() {
    const { board } = this.current;
    const { columns } = this.puzzle;
    const blank = board.indexOf(0);
    return {
      up: board[blank + columns],
      down: board[blank - columns],
      left: blank % columns < columns - 1 ? board[blank + 1] : undefined,
      right: blank % columns > 0 ? board[blank - 1] : undefined,
    };
  }

  /** @param {number} tile One of `movableTiles`. */
  slide(tile) {
    const { board, answer } = this.current;
    /** @type {Position} */
    const next = { tile, board: board.with(board.indexOf(0), tile).with(board.indexOf(tile), 0) };
    if (answer?.solvable === false) {
      next.answer = answer;
    } else if (answer?.tiles[0] === tile) {
      // The service would answer with the rest of the same solution, so there is no need to ask.
      const { steps, moves, tiles } = answer;
      next.answer = { ...answer, steps: steps - 1, moves: moves.slice(1), tiles: tiles.slice(1) };
    }
    this.#goTo([...this.#positions, next]);
  }

  undo() {
    if (this.movesMade > 0) this.#goTo(this.#positions.slice(0, -1));
  }

  restart() {
    this.#goTo([this.start]);
  }

  hint() {
    this.current.hinted = true;
    this.ask();
  }

  /** Asks for the current position's answer, unless it is known or on its way. */
  ask() {
    const position = this.current;
    if (this.isSolved) position.answer = { solvable: true, steps: 0, moves: "", tiles: [] };
    if (!position.answer && !position.search) this.#search(position);
    this.#onChange();
  }

  /** Frees the server of the searches that this game still waits for. */
  abandon() {
    cancelSearch(this.start);
    cancelSearch(this.current);
  }

  /** @param {Position[]} positions */
  #goTo(positions) {
    // The first position's search goes on: it gives the fewest moves possible.
    if (this.current !== this.start) cancelSearch(this.current);
    this.current.hinted = false;
    this.#positions = positions;
    this.ask();
  }

  /** @param {Position} position */
  async #search(position) {
    position.error = undefined;
    position.search = new AbortController();
    const { signal } = position.search;
    const query = { board: spell(position.board), goal: this.customGoal };
    try {
      position.answer = await solve(this.puzzle.name, query, signal);
    } catch (error) {
      if (signal.aborted) return;
      position.error = error;
    }
    position.search = undefined;
    this.#onChange();
  }
}

/** @param {Position} position */
function cancelSearch(position) {
  position.search?.abort();
  position.search = undefined;
}
