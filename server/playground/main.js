// Connects the controls to the game, and redraws the page whenever the game changes.

import { listPuzzles, observeCalls } from "./api.js";
import { drawBoard } from "./board.js";
import { showCall } from "./calls.js";
import { drawChart } from "./chart.js";
import { byId, copyOnClick, setText } from "./dom.js";
import { Game } from "./game.js";
import { listenForMoves } from "./input.js";
import { readLink, writeLink } from "./link.js";
import { clearSetupErrors, offerPuzzles, resetSetup, shuffledSetup, typedSetup } from "./setup.js";
import { describe, drawPlan, drawScore, drawStatus, explain } from "./status.js";

/** @import { Puzzle } from "./api.js" */
/** @import { Setup } from "./setup.js" */

const PLAYBACK_MS_PER_MOVE = 400;
// Most answers come sooner than this, and saying "Thinking…" for them would only flicker.
const THINKING_AFTER_MS = 200;

/** @type {Game} */
let game;
/** @type {AbortController | undefined} Present while a new game is on its way. */
let loading;
/** @type {unknown} Why the last new game did not start. */
let loadingError;
/** @type {number | undefined} Present while the solution plays. */
let playbackTimer;
/** @type {number | undefined} */
let thinkingTimer;
let isPlanShown = false;

function draw() {
  const { answer, error, search } = game.current;
  const isAtDeadEnd = game.isSolved || answer?.solvable === false;
  if (isAtDeadEnd || error) pause();

  drawBoard(game);
  setText("moves-made", String(game.movesMade));
  setText("play", playbackTimer ? "Pause" : "Solve");
  byId("play", HTMLElement).classList.toggle("playing", Boolean(playbackTimer));
  enable(["undo", "restart"], game.movesMade > 0);
  enable(["hint", "play"], !isAtDeadEnd);
  enable(["step"], game.plan.length > 0);
  if (!loading) writeLink(game);

  if (loading || search) thinkingTimer ??= setTimeout(drawAnswer, THINKING_AFTER_MS);
  else drawAnswer();
}

function drawAnswer() {
  clearTimeout(thinkingTimer);
  thinkingTimer = undefined;
  drawScore(game);
  drawChart(game);
  drawPlan(isPlanShown ? game.plan : []);
  if (loading) drawStatus("thinking", "Setting up the board…");
  else if (loadingError) drawStatus("bad", explain(loadingError));
  else drawStatus(...describe(game));
  byId("retry", HTMLElement).hidden = Boolean(loading || loadingError) || !game.current.error;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string[]} ids
 * @param {boolean} isEnabled
 */
function enable(ids, isEnabled) {
  for (const id of ids) byId(id, HTMLElement).ariaDisabled = String(!isEnabled);
}

function pause() {
  clearInterval(playbackTimer);
  playbackTimer = undefined;
}

/** The player's latest action wins over whatever was still playing or loading. */
function interrupt() {
  pause();
  loading?.abort();
  loading = undefined;
  loadingError = undefined;
}

function step() {
  isPlanShown = true;
  if (game.plan.length > 0) game.slide(game.plan[0]);
}

function play() {
  isPlanShown = true;
  playbackTimer = setInterval(step, PLAYBACK_MS_PER_MOVE);
  game.ask();
}

/**
 * @param {Puzzle} puzzle
 * @param {Setup} setup
 */
function startGame(puzzle, { board, goal }) {
  game?.abandon();
  game = new Game(puzzle, board, goal, draw);
  isPlanShown = false;
  game.ask();
}

/**
 * @param {Puzzle} puzzle
 * @param {typeof typedSetup} fetchSetup
 */
async function loadGame(puzzle, fetchSetup) {
  interrupt();
  clearSetupErrors();
  loading = new AbortController();
  const { signal } = loading;
  // For another puzzle, its goal stands in until the board arrives.
  if (puzzle === game?.puzzle) draw();
  else startGame(puzzle, { board: puzzle.goal, goal: puzzle.goal });
  try {
    const setup = await fetchSetup(puzzle, signal);
    loading = undefined;
    startGame(puzzle, setup);
    // On a phone, the controls that start a game are below the board.
    byId("board", HTMLElement).scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (signal.aborted) return;
    loading = undefined;
    loadingError = error;
    draw();
  }
}

/** @param {Puzzle} puzzle */
function openPuzzle(puzzle, texts = { board: "", goal: "" }) {
  resetSetup(puzzle, texts);
  loadGame(puzzle, typedSetup);
}

/** @param {Puzzle[]} puzzles */
function openLink(puzzles) {
  const link = readLink();
  const named = (/** @type {string | null} */ name) => puzzles.find((each) => each.name === name);
  openPuzzle(named(link.puzzle) ?? named("eight") ?? puzzles[0], link);
}

/**
 * @param {string} id
 * @param {(wasPlaying: boolean) => void} action
 */
function onClick(id, action) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    if (button.ariaDisabled === "true") return;
    const wasPlaying = Boolean(playbackTimer);
    interrupt();
    action(wasPlaying);
  });
}

/** @param {Puzzle[]} puzzles */
function startPage(puzzles) {
  observeCalls(showCall);
  offerPuzzles(puzzles, openPuzzle);
  listenForMoves(
    () => game.movableTiles,
    (tile) => {
      interrupt();
      game.slide(tile);
    },
  );
  onClick("restart", () => game.restart());
  onClick("undo", () => game.undo());
  onClick("hint", () => game.hint());
  onClick("step", step);
  onClick("play", (wasPlaying) => (wasPlaying ? draw() : play()));
  onClick("retry", () => game.ask());
  onClick("shuffle", () => loadGame(game.puzzle, shuffledSetup));
  onClick("load", () => loadGame(game.puzzle, typedSetup));
  copyOnClick(byId("copy-link", HTMLButtonElement), byId("link", HTMLElement));
  addEventListener("hashchange", () => openLink(puzzles));
  openLink(puzzles);
}

listPuzzles().then(startPage, (error) => drawStatus("bad", explain(error)));
