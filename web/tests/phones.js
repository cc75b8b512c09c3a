// The page at 390 by 720, with a touch screen.

import assert from "node:assert/strict";
import { drop, message, PICTURES, sceneNames, status, TIME, visit } from "./checks.js";

/** @typedef {import("./checks.js").Page} Page */

/**
 * @param {Page} page
 * @param {string} selector
 */
async function onScreen(page, selector) {
  const place = await page.locator(selector).boundingBox();
  assert.ok(place, `${selector} is hidden`);
  const { x, y, width, height } = place;
  assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 720, `${selector} is off screen`);
  return { x: x + width / 2, y: y + height / 2 };
}

/** Runs in the page. The names of those labels and controls that are cut or overlap another. */
function crowded() {
  const all = "header p, nav a, label > *, section button, #about, #status, dt, dd, canvas";
  const places = [...document.querySelectorAll(all)]
    .map((part) => ({ part, at: part.getBoundingClientRect() }))
    .filter(({ at }) => at.width > 0);
  const meet = (/** @type {DOMRect} */ a, /** @type {DOMRect} */ b) =>
    Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
  const isBad = (/** @type {(typeof places)[number]} */ { part, at }) =>
    at.right > 390 ||
    part.scrollWidth > Math.ceil(at.width) + 1 ||
    places.some((other) => other.part !== part && meet(at, other.at));
  return places.filter(isBad).map(({ part }) => part.outerHTML);
}

/** @type {import("./checks.js").Test[]} */
export default [
  {
    name: "on a phone, each scene shows at once and no label is cut",
    address: `?time=${TIME}#fog`,
    phone: true,
    async run(page) {
      for (const name of sceneNames()) {
        await visit(page, name);
        assert.equal(await page.locator(`#${name}`).count(), 0, "its link would scroll");
        assert.equal(await page.evaluate(() => scrollY), 0);
        await onScreen(page, "canvas");
        assert.deepEqual(await page.evaluate(crowded), []);
        await page.screenshot({ path: `${PICTURES}/${name}-phone.png` });
      }
    },
  },
  {
    name: "on a phone, a message is on screen wherever the page is scrolled",
    address: `?time=${TIME}#quake`,
    phone: true,
    async run(page) {
      await page.locator("#chooser").scrollIntoViewIfNeeded();
      await drop(page, { [`${"long".repeat(40)}.txt`]: Buffer.alloc(1) });
      await message(page, /is not/);
      await onScreen(page, "#notice");
      await page.screenshot({ path: `${PICTURES}/message-phone.png` });
      await page.tap("#close");
      await message(page, /^$/);
    },
  },
  {
    name: "on a phone, the pad flies and a finger turns",
    address: "#quake",
    phone: true,
    async run(page) {
      const screen = await page.context().newCDPSession(page);
      /**
       * @param {"touchStart" | "touchMove" | "touchEnd"} type
       * @param {{ x: number, y: number }[]} touchPoints
       */
      const touch = (type, ...touchPoints) =>
        screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      await status(page, /from/);
      const [, place, yaw] =
        (await page.innerText("#status")).match(/from (\S+ \S+ \S+) (\S+)/) ?? [];

      await touch("touchStart", await onScreen(page, "[aria-label=Forward]"));
      await status(page, new RegExp(`from (?!${place} )`));
      await touch("touchEnd");
      const { x, y } = await onScreen(page, "canvas");
      await touch("touchStart", { x, y });
      await touch("touchMove", { x: x + 100, y });
      await status(page, new RegExp(`from \\S+ \\S+ \\S+ ${Number(yaw) - 15} `));
    },
  },
  {
    name: "the page says what the library is, and its link leads into the docs",
    address: `?time=${TIME}#fog`,
    phone: true,
    // The pages of the docs name no icon, so the browser misses one.
    logs: true,
    async run(page) {
      assert.match(await page.innerText("header"), /Rust library.*OpenGL 1\.x/);
      await onScreen(page, "header");
      await page.click("header a");
      await page.locator('a[href="docs/examples.html"]').first().click();
      await page.getByRole("heading", { name: "Examples", exact: true }).waitFor();
    },
  },
];
