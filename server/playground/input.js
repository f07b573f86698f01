// Turns clicks, taps, swipes and arrow keys into the tile that the player wants to slide.

import { byId } from "./dom.js";

/** @import { Direction, Game } from "./game.js" */

/** @type {Record<string, Direction | undefined>} */
const ARROW_KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

// Further than a browser lets a tap wander, so that a swipe is never also a click.
const SWIPE_PIXELS = 24;

/**
 * @param {() => Game["movableTiles"]} movableTiles
 * @param {(tile: number) => void} slide
 */
export function listenForMoves(movableTiles, slide) {
  const board = byId("board", HTMLElement);

  board.addEventListener("click", (event) => {
    const tile = tileOf(event);
    if (Object.values(movableTiles()).includes(tile)) slide(tile);
  });

  /** @type {PointerEvent | undefined} */
  let touchStart;
  board.addEventListener("pointerdown", (event) => {
    touchStart = event.pointerType === "touch" ? event : undefined;
  });
  board.addEventListener("pointermove", (event) => {
    if (event.pointerId !== touchStart?.pointerId) return;
    const direction = swipeDirection(touchStart, event);
    if (!direction) return;
    const tile = tileOf(touchStart);
    touchStart = undefined;
    if (movableTiles()[direction] === tile) slide(tile);
  });

  document.addEventListener("keydown", (event) => {
    const direction = ARROW_KEYS[event.key];
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!direction || hasModifier || document.activeElement?.matches("input, textarea")) return;
    event.preventDefault();
    const tile = movableTiles()[direction];
    if (tile) slide(tile);
  });
}

/**
 * @param {Event} event
 * @returns {number} 0 when the event was not on a tile.
 */
function tileOf({ target }) {
  return target instanceof HTMLElement ? Number(target.dataset.tile ?? 0) : 0;
}

/**
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 * @returns {Direction | undefined}
 */
function swipeDirection(from, to) {
  const x = to.clientX - from.clientX;
  const y = to.clientY - from.clientY;
  if (Math.hypot(x, y) < SWIPE_PIXELS) return undefined;
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? "right" : "left";
  return y > 0 ? "down" : "up";
}
