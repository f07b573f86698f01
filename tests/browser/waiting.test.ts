// Answers that are slow, late or never come.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Playground } from "./support/playground.ts";
import { startTilepath } from "./support/servers.ts";

const origin = await startTilepath();
const TWO_MOVES = `${origin}/#puzzle=eight&board=123405786`;

test("the board stays playable while it thinks, and the late answer is only the first position's", async () => {
  const game = await Playground.open(`${origin}/#puzzle=fifteen`);
  const { held } = await game.holdNext(/fifteen\?board/);
  await game.load("1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12");
  await game.says("Thinking…");

  await game.tile(10).click();
  await game.says("3 moves to go");
  assert.deepEqual(await game.score(), ["1", "…", "3"]);

  await (await held).continue();
  await game.showsFewest(2);
  assert.deepEqual(await game.score(), ["1", "2", "3"]);
  await game.button("Hint").click();
  await game.says("Hint: slide tile 10.");
});

test("moving on cancels the search for the position left behind", async () => {
  const game = await Playground.open(TWO_MOVES);
  const { held } = await game.holdNext(/board=123045786/);
  await game.tile(4).click();
  const request = (await held).request();

  const cancelled = game.page.waitForEvent("requestfailed");
  await game.tile(1).click();
  assert.equal(await cancelled, request);
  await game.says("4 moves to go");

  await game.button("Undo").click();
  await game.says("3 moves to go");
});

test("a move made while a shuffle is on its way cancels the shuffle", async () => {
  const game = await Playground.open(TWO_MOVES);
  const { held } = await game.holdNext(/random/);
  await game.button("Shuffle").click();
  await game.says("Setting up");

  const cancelled = game.page.waitForEvent("requestfailed");
  await game.tile(5).click();
  assert.equal(await cancelled, (await held).request());
  await game.says("1 move to go");
  assert.equal(await game.board(), "1 2 3 4 5 0 7 8 6");
});

test("a solution asked for while it thinks plays once it is known", async () => {
  const game = await Playground.open(TWO_MOVES);
  const { held } = await game.holdNext(/board=123045786/);
  await game.tile(4).click();
  await game.button("Solve").click();
  await game.says("Thinking…");
  await (await held).continue();
  await game.says("Solved in 4 moves");
  assert.deepEqual(await game.score(), ["4", "2", "0"]);
});

test("a search that runs out of time shows its lower bound", async () => {
  const impatient = await startTilepath("--search-timeout", "0.05");
  const game = await Playground.open(impatient);
  await game.page.goto(`${impatient}/#puzzle=fifteen&board=0,12,9,13,15,11,10,14,3,7,2,5,4,8,6,1`);
  await game.says(/ran out of time.* at least \d+ moves/);
  assert.match((await game.score())[1], /^≥\d+$/);
});

test("a busy or unreachable service is explained, and can be tried again", async () => {
  const game = await Playground.open(TWO_MOVES);
  const first = await game.holdNext(/board=123045786/);
  await game.tile(4).click();
  const json = { title: "Service Unavailable", status: 503, code: "busy", detail: "Try later." };
  await (await first.held).fulfill({ status: 503, json });
  await game.says("The service is busy");

  const second = await game.holdNext(/board=123045786/);
  await game.button("Try again").click();
  await (await second.held).abort();
  await game.says("The service did not answer");

  await game.button("Try again").click();
  await game.says("3 moves to go");
  assert.ok(await game.button("Try again").isHidden());
});
