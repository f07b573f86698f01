// Keeps the position in the page's address, after the #, so that a link or a reload restores it.

import { spell } from "./api.js";
import { setText } from "./dom.js";

/** @import { Game } from "./game.js" */

export function readLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return {
    puzzle: fields.get("puzzle"),
    board: fields.get("board") ?? "",
    goal: fields.get("goal") ?? "",
  };
}

/** @param {Game} game */
export function writeLink({ puzzle, current, customGoal }) {
  const fields = new URLSearchParams({ puzzle: puzzle.name, board: spell(current.board) });
  if (customGoal) fields.set("goal", customGoal);
  if (location.hash !== `#${fields}`) history.replaceState(null, "", `#${fields}`);
  setText("link", location.href);
}
