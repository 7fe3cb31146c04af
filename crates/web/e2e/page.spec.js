import axe from "axe-core";

import { expect, test } from "./site.js";

test("the download is under 500 kB, compressed", ({ host }) => {
  expect(host.bytes).toBeLessThan(500_000);
});

test("reads a pasted board in the forms of the command line", async ({ site }) => {
  await site.open();
  const forms = {
    "[[4,1,2],[5,0,3]]": "4 1 2 5 0 3",
    "# comment\n3\n1 2 3\n4 x 5\n7 8 6\n": "1 2 3 4 0 5 7 8 6",
    "1\t2\n\t3\n": "1 2 0 3",
  };
  for (const [text, tiles] of Object.entries(forms)) {
    await site.paste(text);
    await expect.poll(() => site.tiles()).toBe(tiles);
  }
});

test("bad input gets its line and column, and can be mended", async ({ site, page }) => {
  await site.open();
  const before = page.url();
  await site.paste("1 2 3\n4 5 5\n7 8 0");
  await expect(page.getByRole("alert")).toContainText("line 2, column 5");
  await expect(page.locator("mark")).toHaveText("5");
  expect(page.url()).toBe(before);

  await page.getByLabel("One row a line").fill("4 1 2 5 0 3");
  await site.button("Load").click();
  await expect(page.getByRole("alert")).toContainText("set “Size” to 2x3");
  await page.getByLabel("Size", { exact: true }).fill("2x3");
  await site.button("Load").click();
  await site.button("Solve").click();
  await expect(site.headline).toHaveText("9 moves, proved shortest");
});

test("a goal or rules in the text beat those in play", async ({ site, page }) => {
  await site.open("#board=812043765&goal=snail");
  await site.paste("Start:\n1 2 3\n4 5 6\n7 0 8\nGoal:\n1 2 3\n0 4 6\n7 5 8");
  await site.button("Solve").click();
  await expect(site.headline).toHaveText("2 moves, proved shortest");
  await site.paste('{"board":"4 1 2 5 0 3","size":"3x2","goal":"last"}');
  await site.button("Solve").click();
  await expect(site.headline).toHaveText("5 moves, proved shortest");

  await site.paste("1 2/0 3\n1 2/3 0");
  await expect(page.getByRole("alert")).toContainText("write “Goal:” above it");
  await site.button("Close").click();

  await site.open("#deal=2C+-/-+2H/2S+-/2D+-&rules=basic");
  await site.paste('{"deal":"- 2C/2H -/2S -/2D -","rules":"one-deal"}');
  await expect(page).toHaveURL(/rules=one-deal/);
});

test("text from the address or a paste stays text", async ({ site, page }) => {
  const markup = "<b>é<img>";
  for (const field of ["board", "deal"]) {
    await site.open(`#${field}=${encodeURIComponent(markup)}`);
    await expect(page.getByRole("alert")).toContainText(markup);
    await expect(page.locator("dialog :is(b, img)")).toHaveCount(0);
    await site.button("Close").click();
  }
  await site.paste(markup);
  await expect(page.getByRole("alert")).toContainText(markup);
  await expect(page.locator("dialog :is(b, img)")).toHaveCount(0);
});

test("a board too large to draw is refused", async ({ site, page }) => {
  await site.open(`#board=${Array.from({ length: 33 * 33 }, (_, tile) => tile).join(",")}`);
  await expect(page.getByRole("alert")).toContainText("up to 32x32");
});

test("the address shares a puzzle, and Back returns to the last", async ({ site, page }) => {
  await site.open("#board=1 0 2 3&size=4x1&goal=1 2 0 3");
  await site.button("Copy link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await site.button("Gaps").click();
  await expect(site.cells).toHaveCount(32);
  await page.goBack();
  await expect(site.cells).toHaveCount(4);

  await page.goto("about:blank");
  await page.goto(link);
  await site.button("Solve").click();
  await expect(site.headline).toHaveText("1 move, proved shortest");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap moves once, and a full deck fits", async ({ site, page }) => {
    await site.open("#board=1 2 3/4 5 6/0 7 8");
    await site.cell("Tile 7").tap();
    await site.cell("Tile 8").tap();
    await expect(site.outlook).toHaveText("Solved in 2 moves");
    await site.button("Gaps").tap();
    await page.getByLabel("Winnable").uncheck();
    await page.getByLabel("Ranks").selectOption("13");
    await expect(site.cells).toHaveCount(56);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`axe finds no barrier in the ${colorScheme} scheme`, async ({ site, page }) => {
    const barriers = async () => {
      /** @type {axe.AxeResults} */
      const { violations } = await page.evaluate(`${axe.source}; axe.run()`);
      return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    };
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    for (const hash of ["#board=1 2 3/4 5 6/0 7 8", "#deal=2C - 3C/- 2H 3H/2S 3S -/2D 3D -"]) {
      await site.open(hash);
      await site.button("Solve").click();
      await site.slider.fill("1");
      expect(await barriers()).toEqual([]);
    }
    await site.paste("nonsense");
    await expect(page.getByRole("alert")).toBeVisible();
    expect(await barriers()).toEqual([]);
  });
}
