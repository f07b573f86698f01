// One Chromium for each test file, and a fresh page for each test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? findOnPath(["chromium", "chromium-browser", "google-chrome"]),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** The test fails if the page throws, or breaks its Content-Security-Policy. */
export async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage(options);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.exposeFunction("reportViolation", (directive: string) => faults.push(directive));
  await page.addInitScript(
    "addEventListener('securitypolicyviolation', (event) => reportViolation(event.violatedDirective))",
  );
  after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

function findOnPath(names: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error("Install Chromium, or set CHROMIUM to its path");
  return found;
}
