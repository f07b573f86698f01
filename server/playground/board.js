// Draws the board and the small picture of the goal.

import { byId, create, setText } from "./dom.js";

/** @import { Board } from "./api.js" */
/** @import { Game } from "./game.js" */

const boardElement = byId("board", HTMLElement);
const goalElement = byId("goal-picture", HTMLElement);

/** @param {Game} game */
export function drawBoard(game) {
  const { board, hinted } = game.current;
  const { columns } = game.puzzle;
  const movable = Object.values(game.movableTiles);

  placeTiles(boardElement, "button", board, game).forEach((element, index) => {
    const tile = index + 1;
    const { row, column } = locate(tile, board, columns);
    element.ariaLabel = `Tile ${tile}, row ${row + 1}, column ${column + 1}`;
    element.ariaDisabled = String(!movable.includes(tile));
    element.tabIndex = movable.includes(tile) ? 0 : -1;
    element.classList.toggle("hinted", Boolean(hinted) && tile === game.plan[0]);
  });
  boardElement.classList.toggle("won", game.isSolved && game.movesMade > 0);
  setText("board-in-words", inWords(board, columns));

  placeTiles(goalElement, "span", game.goal, game);
  goalElement.ariaLabel = inWords(game.goal, columns);
}

/**
 * Each tile keeps its element and only its coordinates change, so CSS can slide it.
 * @param {HTMLElement} tray
 * @param {"button" | "span"} tag
 * @param {Board} board
 * @param {Game} game
 * @returns {HTMLElement[]} The elements of tiles 1, 2, 3 and so on.
 */
function placeTiles(tray, tag, board, { goal, puzzle: { rows, columns } }) {
  if (tray.children.length !== board.length - 1) {
    tray.replaceChildren(...board.slice(1).map((_, index) => create(tag, "tile", index + 1)));
    tray.style.setProperty("--rows", String(rows));
    tray.style.setProperty("--columns", String(columns));
  }
  return [...tray.querySelectorAll(tag)].map((element, index) => {
    const { row, column } = locate(index + 1, board, columns);
    element.dataset.tile = String(index + 1);
    element.style.setProperty("--row", String(row));
    element.style.setProperty("--column", String(column));
    // Colours follow the goal, so a solved board shows an even gradient.
    element.style.setProperty("--shade", String(goal.indexOf(index + 1) / (goal.length - 1)));
    return element;
  });
}

/**
 * @param {number} tile
 * @param {Board} board
 * @param {number} columns
 */
function locate(tile, board, columns) {
  const cell = board.indexOf(tile);
  return { row: Math.floor(cell / columns), column: cell % columns };
}

/**
 * @param {Board} board
 * @param {number} columns
 */
function inWords(board, columns) {
  const rows = [];
  for (let first = 0; first < board.length; first += columns) {
    const tiles = board.slice(first, first + columns).map((tile) => tile || "blank");
    rows.push(`Row ${rows.length + 1}: ${tiles.join(", ")}.`);
  }
  return rows.join(" ");
}
