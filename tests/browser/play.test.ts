// Playing a game: mouse, touch, keyboard, hints and the animated solution.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage } from "./support/chromium.ts";
import { PHONE, Playground } from "./support/playground.ts";
import { startTilepath } from "./support/servers.ts";

const origin = await startTilepath();
const TWO_MOVES = `${origin}/#puzzle=eight&board=123405786`;

for (const puzzle of ["magicboard", "eight", "fifteen"]) {
  test(`a shuffled ${puzzle} is won by clicking each hinted tile`, async () => {
    const game = await Playground.open(origin, { reducedMotion: "reduce" });
    await game.page.locator("label", { hasText: puzzle }).click();
    await game.page.getByLabel("Difficulty").fill("6");
    await game.button("Shuffle").click();
    await game.showsFewest(6);
    assert.match(game.page.url(), new RegExp(`puzzle=${puzzle}`));

    for (let move = 0; move < 6; move++) {
      await game.button("Hint").click();
      await game.page.locator(".hinted").click();
    }
    await game.says("Solved in 6 moves, the fewest possible!");
    assert.deepEqual(await game.score(), ["6", "6", "0"]);
  });
}

test("a phone plays by tap and swipe, and the page fits its width", async () => {
  const game = await Playground.open(TWO_MOVES, PHONE);
  assert.equal(await game.page.evaluate(() => document.documentElement.scrollWidth), 320);
  await game.tile(5).tap();

  const { x, y, height } = (await game.tile(6).boundingBox()) ?? assert.fail("tile 6 is hidden");
  const touchscreen = await game.page.context().newCDPSession(game.page);
  const at = (share: number) => [{ x: x + 20, y: y + share * height }];
  await touchscreen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0.8) });
  await touchscreen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(0.1) });
  await touchscreen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await game.says("Solved in 2 moves");
  assert.equal(await game.board(), "1 2 3 4 5 6 7 8 0");
});

test("arrow keys slide tiles, stop at the edge, and detours are counted", async () => {
  const game = await Playground.open(TWO_MOVES);
  await game.page.keyboard.press("ArrowRight");
  await game.page.keyboard.press("ArrowRight");
  await game.says("Tile 4 slid. 3 moves to go.");
  assert.deepEqual(await game.score(), ["1", "2", "3"]);

  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowUp"]) {
    await game.page.keyboard.press(key);
  }
  await game.says("Solved in 4 moves. It can be done in 2.");
});

test("arrow keys play straight after a puzzle is clicked", async () => {
  const game = await Playground.open(TWO_MOVES);
  await game.page.locator("label", { hasText: "magicboard" }).click();
  await game.showsFewest(18);
  // On two rows, one of these always moves a tile.
  await game.page.keyboard.press("ArrowUp");
  await game.page.keyboard.press("ArrowDown");
  await game.says(/Tile \d slid/);
  assert.match(game.page.url(), /puzzle=magicboard/);
});

test("arrow keys in a field leave the board alone", async () => {
  const game = await Playground.open(TWO_MOVES);
  await game.page.getByLabel("Your own board").press("ArrowLeft");
  assert.equal(await game.board(), "1 2 3 4 0 5 7 8 6");
});

test("only tiles beside the gap move, and a screen reader is told which", async () => {
  const game = await Playground.open(TWO_MOVES);
  await game.tile(1).click({ force: true });
  assert.equal(await game.board(), "1 2 3 4 0 5 7 8 6");
  assert.equal(await game.page.getByRole("button", { name: "Tile", disabled: false }).count(), 4);

  await game.button("Tile 5, row 2, column 3").press("Enter");
  assert.equal(
    await game.page.locator(":focus").getAttribute("aria-label"),
    "Tile 5, row 2, column 2",
  );
});

test("undo takes back one move, and restart all of them", async () => {
  const game = await Playground.open(TWO_MOVES);
  for (const tile of [2, 1, 4]) await game.tile(tile).click();
  await game.button("Undo").click();
  assert.equal(await game.board(), "0 1 3 4 2 5 7 8 6");
  await game.button("Restart").click();
  assert.equal(await game.board(), "1 2 3 4 0 5 7 8 6");
  assert.deepEqual(await game.score(), ["0", "2", "2"]);
});

test("the solution plays, pauses, steps and plays to the end", async () => {
  const game = new Playground(await newPage());
  const { clock } = game.page;
  await clock.install({ time: 0 });
  await game.page.goto(`${origin}/#puzzle=eight&board=23415x768`);
  await game.showsFewest(19);
  await clock.pauseAt("2000-01-01");

  await game.button("Solve").click();
  await clock.runFor(1000);
  await game.button("Pause").click();
  await clock.runFor(5000);
  assert.deepEqual(await game.score(), ["2", "19", "17"]);

  await game.button("Step").click();
  assert.equal(await game.page.locator("#plan li").count(), 16);

  await game.button("Solve").click();
  await clock.runFor(60_000);
  await game.says("Solved in 19 moves, the fewest possible!");
  assert.ok(await game.button("Solve").isDisabled());
});

test("tiles glide, unless the player asks for reduced motion", async () => {
  const game = await Playground.open(TWO_MOVES);
  const transition = () =>
    game.tile(5).evaluate((tile) => getComputedStyle(tile).transitionProperty);
  assert.match(await transition(), /translate/);
  await game.page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await transition(), "none");
});
