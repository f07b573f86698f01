// Pages on another origin call the API, among them the examples in docs/web.md.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { newPage } from "./support/chromium.ts";
import { startSite, startTilepath } from "./support/servers.ts";

type Options = { method?: string; headers?: Record<string, string>; body?: string };

const origin = await startTilepath();
const JSON_LABEL = { "Content-Type": "application/json" };

async function openSite(html = "<title>Another site</title>"): Promise<Page> {
  const page = await newPage();
  await page.goto(await startSite(html));
  return page;
}

function fetchFrom(page: Page, url: string, options: Options = {}) {
  return page.evaluate(
    async ({ url, options }) => {
      const response = await fetch(url, options);
      return { status: response.status, body: await response.json() };
    },
    { url, options },
  );
}

function examplesIn(language: string): string {
  const guide = readFileSync("docs/web.md", "utf8").replaceAll("http://127.0.0.1:8080", origin);
  const blocks = guide.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"));
  return [...blocks].map((block) => block[1]).join("\n");
}

test("answers can be read, with and without a preflight", async () => {
  const page = await openSite();
  const expected = { status: 200, body: { solvable: true, steps: 2, moves: "rd", tiles: [5, 6] } };
  assert.deepEqual(await fetchFrom(page, `${origin}/eight?board=123405786`), expected);
  const post = { method: "POST", headers: JSON_LABEL, body: '{"board":"123405786"}' };
  assert.deepEqual(await fetchFrom(page, `${origin}/eight`, post), expected);
});

test("errors can be read, the HTTP layer's own included", async () => {
  const page = await openSite();
  const post = (body: string, headers = JSON_LABEL) => ({ method: "POST", headers, body });
  const cases: [number, string, string, Options?][] = [
    [400, "invalid_board", "/eight?board=123"],
    [400, "invalid_request", "/eight", post("{")],
    [404, "not_found", "/nine?board=123"],
    [404, "not_found", "/nine", post("{}")],
    [405, "method_not_allowed", "/eight/verify"],
    [413, "too_large", "/eight", post(" ".repeat(2 ** 20 + 1))],
    [414, "too_large", `/eight?board=${"1".repeat(20_000)}`],
    [415, "unsupported_media_type", "/eight", post("123405786", { "Content-Type": "image/png" })],
  ];
  for (const [status, code, path, options] of cases) {
    const reply = await fetchFrom(page, origin + path, options);
    assert.deepEqual([reply.status, reply.body.code], [status, code]);
  }
});

test("--cors-origin lets in only the origin it names", async () => {
  const [invited, stranger] = [await openSite(), await openSite()];
  const narrowed = await startTilepath("--cors-origin", new URL(invited.url()).origin);
  assert.equal((await fetchFrom(invited, `${narrowed}/puzzles`)).status, 200);
  await assert.rejects(fetchFrom(stranger, `${narrowed}/puzzles`), /Failed to fetch/);
});

test("the guide's game can be won by following its hints", async () => {
  const page = await openSite(examplesIn("html"));
  const hint = page.locator("body:not([inert]) #hint:not(:empty)");
  for (let move = 0; move < 8; move++) {
    const tile = (await hint.innerText()).replace("Try ", "");
    await page.getByRole("button", { name: tile }).click();
  }
  assert.equal(await hint.innerText(), "Solved!");
});

test("the guide's recipes print what their comments say", async () => {
  const recipes = examplesIn("js");
  const promised = [...recipes.matchAll(/console\.log\(.*\/\/ (.*)/g)].map((match) => match[1]);
  assert.notEqual(promised.length, 0);

  const page = await openSite();
  const printed = await page.evaluate(`(async () => {
    const printed = [];
    const console = { log: (...values) => printed.push(values.join(" ")) };
    ${recipes}
    return printed;
  })()`);
  assert.deepEqual(printed, promised);
});
