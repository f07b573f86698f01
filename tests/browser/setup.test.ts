// Typed boards and goals, links, the chart and the curl commands.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Playground } from "./support/playground.ts";
import { startProxy, startTilepath } from "./support/servers.ts";

const origin = await startTilepath();

test("a pasted board is played towards a typed goal", async () => {
  const game = await Playground.open(origin);
  await game.load("2 8 3\n1 _ 4\n7 6 5", "[[1,2,3],[8,0,4],[7,6,5]]");
  await game.showsFewest(4);
  assert.equal(await game.board(), "2 8 3 1 0 4 7 6 5");
  assert.match(await game.page.locator("#chart-caption").innerText(), /for the default goal/);

  await game.button("Solve").click();
  await game.says("Solved in 4 moves");
  assert.equal(await game.board(), "1 2 3 8 0 4 7 6 5");
});

test("an unsolvable board is explained", async () => {
  const game = await Playground.open(origin);
  await game.load("21345678x");
  await game.says(/Unsolvable\. .*swap/i);
  assert.deepEqual(await game.score(), ["0", "∞", "∞"]);
  assert.ok(await game.button("Hint").isDisabled());
});

test("a bad board or goal is explained at its field, and the game goes on", async () => {
  const game = await Playground.open(`${origin}/#puzzle=eight&board=123405786`);
  const invalidField = game.page.locator("[aria-invalid=true]");

  await game.load("123456770");
  await game.says("The board could not be read");
  assert.equal(await invalidField.getAttribute("id"), "board-field");
  assert.match(await game.page.locator("#board-error").innerText(), /7/);
  assert.doesNotMatch(await game.page.locator("#board-error").innerText(), /goal/i);

  await game.load("123456708", "12");
  await game.says("The goal could not be read");
  assert.equal(await invalidField.getAttribute("id"), "goal-field");
  assert.equal(await game.page.locator("#board-error").innerText(), "");
  assert.equal(await game.board(), "1 2 3 4 0 5 7 8 6");
});

test("a shuffle too hard for the goal names the maximum and offers it", async () => {
  const game = await Playground.open(`${origin}/#puzzle=eight&goal=123804765`);
  await game.page.getByLabel("Difficulty").fill("31");
  await game.button("Shuffle").click();
  await game.says("No board is more than 30 moves from this goal.");
  await game.button("Shuffle").click();
  await game.showsFewest(30);
  assert.match(game.page.url(), /goal=123804765/);
});

test("the link restores the position and the goal", async () => {
  const game = await Playground.open(`${origin}/#puzzle=eight&board=283104765&goal=123804765`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await game.tile(8).click();
  await game.button("Copy link").click();
  await game.button("Copied").waitFor();

  const restored = await Playground.open(
    await game.page.evaluate(() => navigator.clipboard.readText()),
  );
  assert.equal(await restored.board(), "2 0 3 1 8 4 7 6 5");
  assert.deepEqual(await restored.score(), ["0", "3", "3"]);
});

test("a link pasted into the open page changes the puzzle", async () => {
  const game = await Playground.open(origin);
  await game.page.goto(`${origin}/#puzzle=magicboard&board=76543210`);
  await game.showsFewest(28);
  assert.ok(await game.page.getByRole("radio", { name: "magicboard" }).isChecked());
});

test("the chart marks the current board's distance", async () => {
  const game = await Playground.open(`${origin}/#puzzle=eight&board=123405786`);
  await game.tile(4).click();
  await game.says("3 moves to go");
  assert.equal(await game.page.locator(".bar").count(), 32);
  assert.equal(await game.page.locator(".bar.marked").getAttribute("data-steps"), "3");
  assert.match(await game.page.locator("#chart-caption").innerText(), /8 of 181,440/);
});

test("fifteen has no counts to chart, and shuffles up to 60 moves", async () => {
  const game = await Playground.open(`${origin}/#puzzle=fifteen`);
  assert.match(await game.page.locator("#chart-caption").innerText(), /too many to count/);
  assert.equal(await game.page.getByLabel("Difficulty").getAttribute("max"), "60");
});

test("the curl command gives the shown reply, and typed text stays text", async () => {
  const game = await Playground.open(origin);
  const lastCall = game.page.locator(".call").last();
  async function assertCommandGivesReply() {
    const command = await lastCall.locator("code").innerText();
    const output = execFileSync("sh", ["-c", `${command} --silent --noproxy '*'`], {
      encoding: "utf8",
    });
    assert.equal(output.trim(), await lastCall.locator("samp").innerText());
    return command;
  }
  await assertCommandGivesReply();

  const text = `<i>it's "$(echo 1)" \\ é`;
  await game.load(text);
  await game.says("could not be read");
  const command = await assertCommandGivesReply();
  const body = execFileSync("sh", ["-c", `printf %s ${command.split(" -d ")[1]}`], {
    encoding: "utf8",
  });
  assert.equal(JSON.parse(body).board, text);
  assert.equal(await game.page.locator("i").count(), 0);
});

test("behind a path prefix, the page asks for nothing outside it", async () => {
  const prefixed = await startProxy(origin, "/games/tiles");
  const game = await Playground.open(`${prefixed}/#puzzle=eight&board=123405786`);
  await game.button("Solve").click();
  await game.says("Solved in 2 moves");

  const addresses = await game.page.evaluate(() => [
    ...performance.getEntriesByType("resource").map((resource) => resource.name),
    ...[...document.links].map((link) => link.href),
  ]);
  assert.ok(addresses.includes(`${prefixed}/eight?board=123405786`));
  assert.deepEqual(
    addresses.filter((address) => !address.startsWith(`${prefixed}/`)),
    [],
  );
});

// Every browser test fails on a violation, which proves something only while there is a policy.
test("the page is served with a strict Content-Security-Policy", async () => {
  const policy = (await fetch(origin)).headers.get("Content-Security-Policy") ?? "";
  assert.match(policy, /default-src 'none'/);
  assert.doesNotMatch(policy, /unsafe/);
});
