// Drives the gallery in headless Chromium. `scripts/test-web` builds what it needs and runs it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { PALETTE, tinyMap } from "./tiny-map.js";

/** @typedef {import("playwright-core").Page} Page */

const PICTURES = "compared/web";
const EXAMPLES = join(process.env.CARGO_TARGET_DIR ?? "target", "debug/examples");
const TIME = "1.5";
// Two rasterisers may differ along edges and in their choice of mipmap, but not over an area.
const STRAY_LEVELS = 16;
/** The side of the squares in which stray pixels are counted. */
const BLOCK = 40;
const MOST_STRAY_SHARE = 0.2;
const MOST_MEAN_LEVELS = 2;

/** Every example that is a scene. */
function sceneNames() {
  return readdirSync("examples").flatMap((entry) => {
    const file = entry.endsWith(".rs") ? `examples/${entry}` : `examples/${entry}/main.rs`;
    const isScene = existsSync(file) && readFileSync(file, "utf8").includes("common::main!");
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
async function picture(page) {
  return PNG.sync.read(await page.locator("canvas").screenshot());
}

/**
 * Checks the canvas against an example's screenshot.
 * @param {Page} page
 * @param {string} label
 * @param {[string, ...string[]]} command
 */
async function matchesDesktop(page, label, [example, ...args]) {
  const web = await picture(page);
  const file = `${PICTURES}/${label}-desktop.png`;
  const flags = ["--gles", "--time", TIME, "--size", `${web.width}x${web.height}`];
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
async function changes(page, action) {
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
function message(page, pattern) {
  return page.locator("#message").filter({ hasText: pattern }).waitFor({ state: "attached" });
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {Buffer} bytes
 */
async function drop(page, name, bytes) {
  await page.evaluate(
    ({ name, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    { name, bytes: [...bytes] },
  );
}

/** @type {{ name: string, address: string, logs?: boolean, run: (page: Page) => Promise<string | void> }[]} */
const tests = [
  ...sceneNames().map((name) => ({
    name: `${name} matches the desktop`,
    address: `?time=${TIME}#${name}`,
    async run(/** @type {Page} */ page) {
      // The overlay's statistics depend on the driver.
      await page.press("canvas", "h");
      return matchesDesktop(page, name, [name, "--no-overlay"]);
    },
  })),
  {
    name: "the fog controls reach the scene",
    address: `?time=${TIME}#quake`,
    async run(page) {
      await page.selectOption("#fog", "linear");
      await changes(page, () => page.fill("#thickness", "2"));
      await page.selectOption("#fog", "off");
      return matchesDesktop(page, "fog-off", ["quake", "--fog", "off"]);
    },
  },
  {
    name: "the fade controls and the keys reach the scene",
    address: `?time=${TIME}#alpha_fade`,
    async run(page) {
      await changes(page, () => page.fill("#alpha", "0.1"));
      await changes(page, () => page.uncheck("#hold"));
      await page.selectOption("#method", "vertex");
      await changes(page, () => page.press("canvas", "h"));
      return matchesDesktop(page, "vertex", ["alpha_fade", "--method", "vertex", "--no-overlay"]);
    },
  },
  {
    name: "a scene moves with the clock",
    address: "#alpha_fade",
    run: (page) => changes(page, () => page.waitForTimeout(2000)),
  },
  {
    name: "every scene runs in turn on one context",
    address: `?time=${TIME}#fog`,
    async run(page) {
      for (const name of sceneNames()) {
        await changes(page, () => page.click(`a[href="#${name}"]`));
        await message(page, /^$/);
      }
    },
  },
  {
    name: "a dropped map and palette match the desktop",
    address: `?time=${TIME}#fog`,
    async run(page) {
      await drop(page, "-My <b>Room.BSP", tinyMap());
      await message(page, /palette/);
      await drop(page, "PALETTE.LMP", PALETTE);
      await message(page, /^$/);
      await page.press("canvas", "h");
      const [map, palette] = [`${PICTURES}/room.bsp`, `${PICTURES}/palette.lmp`];
      writeFileSync(map, tinyMap());
      writeFileSync(palette, PALETTE);
      return matchesDesktop(page, "dropped", ["quake", map, "--palette", palette, "--no-overlay"]);
    },
  },
  {
    name: "a cut or foreign file gives a message",
    address: `?time=${TIME}#fog`,
    async run(page) {
      await drop(page, "palette.lmp", PALETTE);
      await drop(page, "<b>cut.bsp", tinyMap().subarray(0, 200));
      await message(page, /<b>cut\.bsp/);
      await drop(page, "notes.txt", PALETTE);
      await message(page, /notes\.txt is neither/);
      await page.click('a[href="#fog"]');
      await message(page, /^$/);
    },
  },
  {
    name: "a lost context gives a message, and the scene comes back",
    address: `?time=${TIME}#fog`,
    async run(page) {
      const switchboard = await page.evaluateHandle(() => {
        return document
          .querySelector("canvas")
          ?.getContext("webgl2")
          ?.getExtension("WEBGL_lose_context");
      });
      await switchboard.evaluate((extension) => extension?.loseContext());
      await message(page, /took the WebGL context away/);
      await switchboard.evaluate((extension) => extension?.restoreContext());
      await message(page, /^$/);
      await page.press("canvas", "h");
      return matchesDesktop(page, "restored", ["fog", "--no-overlay"]);
    },
  },
  {
    name: "every feature runs on a multisampled canvas with alpha, after other code",
    address: `?time=${TIME}#fog`,
    async run(page) {
      const [plain, scrambled] = await page.evaluate(async () => {
        const { Exhibit } = await import("./pkg/gallery.js");
        return [false, true].map((scramble) => {
          const canvas = Object.assign(document.createElement("canvas"), {
            width: 600,
            height: 400,
          });
          const webgl = canvas.getContext("webgl2", { stencil: true });
          if (!webgl?.getParameter(webgl.SAMPLES)) throw new Error("no multisampling");
          webgl.pixelStorei(webgl.UNPACK_FLIP_Y_WEBGL, scramble);
          webgl.pixelStorei(webgl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, scramble);
          const features = Exhibit.all().find(({ name }) => name === "features");
          features?.start(webgl, []).draw(1.5, 0, 600, 400);
          return canvas.toDataURL();
        });
      });
      writeFileSync(`${PICTURES}/multisampled.png`, plain?.split(",")[1] ?? "", "base64");
      assert.ok(plain === scrambled, "other code's unpack settings changed the picture");
    },
  },
  {
    name: "drawing on a lost context does not panic",
    logs: true,
    address: `?time=${TIME}#fog`,
    async run(page) {
      const refusals = await page.evaluate(async () => {
        const { Exhibit } = await import("./pkg/gallery.js");
        return Exhibit.all().map((exhibit) => {
          const webgl = document.createElement("canvas").getContext("webgl2", { stencil: true });
          if (!webgl) return "no WebGL2";
          const show = exhibit.start(webgl, []);
          webgl.getExtension("WEBGL_lose_context")?.loseContext();
          for (const time of [0, 1.5]) show.draw(time, 0, 300, 150);
          show.free();
          try {
            return exhibit.start(webgl, []) && "started";
          } catch (error) {
            return String(error);
          }
        });
      });
      for (const refusal of refusals) assert.match(refusal, /context is lost/);
    },
  },
];

/** Chromium's own remarks, and its notice of a lost context. Anything else fails a test. */
const HARMLESS = /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL/;

mkdirSync(PICTURES, { recursive: true });
const serve = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", "web", "0"];
const server = spawn("python3", serve, { stdio: ["ignore", "pipe", "ignore"] });
process.on("exit", () => server.kill());
const site = String(await once(server.stdout, "data")).match(/http:[^)]+/)?.[0];
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});

let [passed, failed] = [0, 0];
for (const { name, address, logs, run } of tests.filter(({ name }) =>
  name.includes(process.argv[2] ?? ""),
)) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 640 } });
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("console", (line) => logs || HARMLESS.test(line.text()) || complaints.push(line.text()));
  try {
    await page.goto(`${site}${address}`);
    await page.locator("a[aria-current=true]").waitFor();
    assert.equal(await page.textContent("#message"), "");
    const shown = await page.getAttribute("a[aria-current=true]", "href");
    assert.ok(address.endsWith(String(shown)), "it is not in examples/gallery.rs");
    const note = await run(page);
    assert.equal(complaints.length, 0, "the console is not clean");
    console.log(`ok    ${name}${note ? ` (${note})` : ""}`);
    passed += 1;
  } catch (error) {
    console.log([`FAIL  ${name}: ${error}`, ...new Set(complaints)].join("\n      "));
    failed += 1;
  }
  await page.close();
}
await browser.close();
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed > 0 || passed === 0 ? 1 : 0);
