// Plays the example in Chromium: node page.js BROWSER PAGE RARITY... The rarities are those that Go rolls for the first offer.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, file, ...rarities] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage();
  await page.goto(`${pathToFileURL(file)}?seed=7`);
  assert.deepEqual(await page.locator("#offer b").allTextContents(), rarities);
  // The game's wiki gives legendary 3 in 138 at luck 50.
  assert.equal(await page.locator("#odds tr").last().textContent(), "legendary2.2%");
  await page.locator("#offer button").first().click();
  assert.equal(await page.textContent("#level"), "2");
  await page.click("#heal");
  assert.match((await page.textContent("#status")) ?? "", /^Damage 100, luck 154, burst for 1\d s$/);
} finally {
  await browser.close();
}
