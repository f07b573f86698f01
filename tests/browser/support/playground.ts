// The playground as a player sees it.

import type { BrowserContextOptions, Page, Route } from "playwright-core";
import { newPage } from "./chromium.ts";

export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

export class Playground {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Opens the page, and waits for its first game. */
  static async open(url: string, options?: BrowserContextOptions): Promise<Playground> {
    const playground = new Playground(await newPage(options));
    await playground.page.goto(url);
    await playground.says(/Tap a tile|Unsolvable|could not be read/);
    return playground;
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  tile(tile: number) {
    return this.page.getByRole("button", { name: `Tile ${tile},` });
  }

  /** Waits for the status line to say `text`. */
  says(text: string | RegExp) {
    return this.page.getByRole("status").filter({ hasText: text }).waitFor();
  }

  /** Waits for the score to show `steps` as the fewest moves possible. */
  showsFewest(steps: number) {
    return this.page.locator("#fewest").getByText(String(steps), { exact: true }).waitFor();
  }

  /** Moves made, fewest possible, still to go. */
  score() {
    return this.page.locator("#moves-made, #fewest, #to-go").allTextContents();
  }

  /** The board as a screen reader is told it, with 0 for the blank. */
  async board(): Promise<string> {
    const words = await this.page.locator("#board-in-words").innerText();
    return words.replaceAll(/Row \d: |[,.]/g, "").replace("blank", "0");
  }

  async load(board: string, goal = "") {
    await this.page.getByLabel("Your own board").fill(board);
    await this.page.getByLabel("Your own goal").fill(goal);
    await this.button("Load").click();
  }

  /** Holds back the next request whose address matches, for the test to release or answer. */
  async holdNext(address: RegExp): Promise<{ held: Promise<Route> }> {
    const { promise, resolve } = Promise.withResolvers<Route>();
    await this.page.route(address, resolve, { times: 1 });
    return { held: promise };
  }
}
