// What the tests do to the page, and how they judge its picture.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";

/** @typedef {import("playwright-core").Page} Page */
/**
 * @typedef {object} Test
 * @property {string} name
 * @property {string} address
 * @property {boolean} [logs] Whether the console may have messages.
 * @property {boolean} [phone] Whether it runs at 390 by 720, with a touch screen.
 * @property {(page: Page) => Promise<string | void>} run It may return a note.
 */

export const PICTURES = "compared/web";
const EXAMPLES = join(process.env.CARGO_TARGET_DIR ?? "target", "debug/examples");
export const TIME = "1.5";
// Two rasterisers may differ along edges and in their choice of mipmap, but not over an area.
const STRAY_LEVELS = 16;
/** The side of the squares in which stray pixels are counted. */
const BLOCK = 40;
const MOST_STRAY_SHARE = 0.2;
const MOST_MEAN_LEVELS = 2;

/** Every example that is a scene. */
export function sceneNames() {
  return readdirSync("examples").flatMap((entry) => {
    const ends = entry.endsWith(".rs") ? [""] : ["/main.rs", "/example.rs"];
    const files = ends.map((end) => `examples/${entry}${end}`).filter(existsSync);
    const isScene = files.some((file) => readFileSync(file, "utf8").includes("common::main!"));
    return isScene ? [entry.replace(".rs", "")] : [];
  });
}

/**
 * @param {PNG} one
 * @param {PNG} other
 */
function difference(one, other) {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  /** @type {Map<number, number>} */
  const straysByBlock = new Map();
  let sum = 0;
  for (let pixel = 0; pixel < one.width * one.height; pixel += 1) {
    const gap = (/** @type {number} */ at) =>
      Math.abs(one.data.readUInt8(at) - other.data.readUInt8(at));
    const widest = Math.max(gap(4 * pixel), gap(4 * pixel + 1), gap(4 * pixel + 2));
    const block =
      Math.floor(pixel / one.width / BLOCK) * one.width + Math.floor((pixel % one.width) / BLOCK);
    sum += widest;
    if (widest > STRAY_LEVELS) straysByBlock.set(block, (straysByBlock.get(block) ?? 0) + 1);
  }
  return {
    mean: sum / (one.width * one.height),
    strayShare: Math.max(0, ...straysByBlock.values()) / BLOCK ** 2,
  };
}

/** @param {Page} page */
export async function picture(page) {
  const style = "#overlay, #notice, #pad { visibility: hidden }";
  return PNG.sync.read(await page.locator("canvas").screenshot({ style }));
}

/**
 * Checks the canvas against an example's screenshot.
 * @param {Page} page
 * @param {string} label
 * @param {[string, ...string[]]} command
 */
export async function matchesDesktop(page, label, [example, ...args]) {
  const web = await picture(page);
  const file = `${PICTURES}/${label}-desktop.png`;
  const flags = ["--gles", "--time", TIME, "--size", `${web.width}x${web.height}`, "--no-overlay"];
  execFileSync(join(EXAMPLES, example), [...args, ...flags, "--screenshot", file], {
    stdio: "pipe",
  });
  writeFileSync(`${PICTURES}/${label}-web.png`, PNG.sync.write(web));
  const { mean, strayShare } = difference(web, PNG.sync.read(readFileSync(file)));
  const found = `mean difference ${mean.toFixed(2)}/255, ${(strayShare * 100).toFixed(0)}% stray in the worst block`;
  assert.ok(mean <= MOST_MEAN_LEVELS && strayShare <= MOST_STRAY_SHARE, found);
  return found;
}

/**
 * Checks that an action changes the picture.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
export async function changes(page, action) {
  const before = await picture(page);
  await action();
  assert.ok(
    difference(before, await picture(page)).strayShare > MOST_STRAY_SHARE,
    `no effect: ${action}`,
  );
}

/**
 * @param {Page} page
 * @param {RegExp} pattern
 */
export function message(page, pattern) {
  return page.locator("#message").filter({ hasText: pattern }).waitFor({ state: "attached" });
}

/**
 * Waits until the text about the last frame matches.
 * @param {Page} page
 * @param {RegExp} pattern
 */
export function status(page, pattern) {
  return page.locator("#status").filter({ hasText: pattern }).waitFor({ state: "attached" });
}

/**
 * @param {Page} page
 * @param {string} name A setting's.
 */
export function control(page, name) {
  return page.locator(`[name="${name}"]`);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function visit(page, name) {
  await page.click(`nav a[href="#${name}"]`);
  await page.locator(`a[href="#${name}"][aria-current=true]`).waitFor();
}

/**
 * @param {Page} page
 * @param {Record<string, Buffer>} files
 */
export async function drop(page, files) {
  await page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of files) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      }
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    Object.entries(files).map(([name, bytes]) => ({ name, bytes: [...bytes] })),
  );
}
