// Drives the gallery in Chromium or Firefox. `scripts/test-web` builds what it needs and runs it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import playwright from "playwright-core";
import c from "./c.js";
import { PICTURES } from "./checks.js";
import files from "./files.js";
import phones from "./phones.js";
import scenes from "./scenes.js";
import settings from "./settings.js";

/** Chromium's own remarks, and its notice of a lost context. Anything else fails a test. */
const HARMLESS = /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL/;

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

const { CHROMIUM, FIREFOX } = process.env;
if (FIREFOX) console.log("Firefox cannot act as a phone here, so those tests are left out");
const tests = [...scenes, ...settings, ...files, ...c, ...(FIREFOX ? [] : phones)];
mkdirSync(PICTURES, { recursive: true });
const serve = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", "web", "0"];
const server = spawn("python3", serve, { stdio: ["ignore", "pipe", "ignore"] });
process.on("exit", () => server.kill());
const site = String(await once(server.stdout, "data")).match(/http:[^)]+/)?.[0];
// WebDriver BiDi drives a stock Firefox; Playwright's usual way needs a build of its own.
const browser = FIREFOX
  ? await playwright._bidiFirefox.launch({
      executablePath: FIREFOX,
      headless: false,
      firefoxUserPrefs: { "webgl.force-enabled": true },
    })
  : await playwright.chromium.launch({
      executablePath: CHROMIUM,
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    });

let [passed, failed] = [0, 0];
for (const { name, address, logs, phone, run } of tests.filter(({ name }) =>
  name.includes(process.argv[2] ?? ""),
)) {
  const page = await browser.newPage(phone ? PHONE : { viewport: { width: 1200, height: 640 } });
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
    // Firefox does not pass WebGL's own complaints on.
    const glError = () => document.querySelector("canvas")?.getContext("webgl2")?.getError();
    assert.ok(!(await page.evaluate(glError)), "WebGL has an error");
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
