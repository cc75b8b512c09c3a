// Controls and keys work on one state, and the page tells what a fade costs.

import assert from "node:assert/strict";
import { changes, control, matchesDesktop, sceneNames, status, TIME, visit } from "./checks.js";

/** @param {import("./checks.js").Page} page */
async function assertSceneHasFocus(page) {
  const ring = await page
    .locator("#stage")
    .evaluate((stage) => getComputedStyle(stage).outlineStyle);
  assert.equal(ring, "solid");
}

/** @type {import("./checks.js").Test[]} */
export default [
  {
    name: "the fog's menu and key share one setting, and Reset resets the scene",
    address: `?time=${TIME}#quake`,
    async run(page) {
      const fog = control(page, "fog");
      await fog.focus();
      await fog.selectOption("linear");
      await assertSceneHasFocus(page);
      await page.keyboard.press("f");
      assert.equal(await fog.inputValue(), "exp");
      await changes(page, () => control(page, "fog distance").press("Home"));
      await control(page, "texture stages").fill("1");
      await page.keyboard.press("t");
      assert.equal(await control(page, "texture stages").inputValue(), "2");
      await fog.selectOption("off");
      await matchesDesktop(page, "fog-off", ["quake", "--fog", "off"]);
      await page.click("#reset");
      await assertSceneHasFocus(page);
      assert.equal(await fog.inputValue(), "exp2");
      return matchesDesktop(page, "reset", ["quake"]);
    },
  },
  {
    name: "the overlay names the method that menu and keys chose",
    address: `?time=${TIME}#alpha_fade`,
    async run(page) {
      await control(page, "fade method").selectOption("vertex");
      await status(page, /method: vertex\s+--method vertex/);
      await page.keyboard.press("m");
      await status(page, /method: uniform\s+--method uniform/);
      await page.keyboard.press("m");
      await control(page, "texture stages").fill("1");
      await status(page, /method: vertex\s+--method auto --stages 1/);
      await page.keyboard.press("4");
      assert.equal(await control(page, "texture stages").inputValue(), "4");
      await changes(page, () => control(page, "alpha").fill("0.1"));
      await changes(page, () => control(page, "hold this alpha").uncheck());
      await visit(page, "gears");
      await visit(page, "alpha_fade");
      await status(page, /--stages 4/);
      assert.ok(!(await control(page, "hold this alpha").isChecked()));
      return matchesDesktop(page, "stages", ["alpha_fade", "--stages", "4"]);
    },
  },
  {
    name: "a visitor who tabs keeps the focus, and letters still reach the scene",
    address: `?time=${TIME}#alpha_fade`,
    async run(page) {
      await control(page, "fade method").focus();
      for (const key of ["Tab", "ArrowLeft", "ArrowLeft", "m"]) await page.keyboard.press(key);
      await status(page, /--method texture --stages 6/);
    },
  },
  {
    name: "every control of every scene holds what it is given",
    address: `?time=${TIME}#fog`,
    async run(page) {
      let count = 0;
      for (const name of sceneNames()) {
        await visit(page, name);
        for (const input of await page.locator("#settings [name]").all()) {
          const type = await input.getAttribute("type");
          const value = () => (type === "checkbox" ? input.isChecked() : input.inputValue());
          const before = await value();
          if (type === "checkbox") await input.click();
          else if (type === "color") await input.fill("#336699");
          else if (type === "range") await input.press("Home");
          else await input.selectOption({ index: 1 });
          assert.notEqual(await value(), before, `${name}: ${await input.getAttribute("name")}`);
          count += 1;
        }
      }
      assert.ok(count > 0);
      return `${count} controls`;
    },
  },
  {
    name: "a held alpha costs what a changing one does, and the methods can be timed",
    address: "#alpha_fade",
    async run(page) {
      await control(page, "fade method").selectOption("vertex");
      await control(page, "alpha").fill("0.5");
      await page.waitForTimeout(1000);
      await status(page, /held.*\b\d{5,} bytes uploaded.*ms to issue a frame/s);
      await page.click("#compare");
      await page.locator("#costs").waitFor();
      const cells = (await page.locator("#costs td").allTextContents()).map(Number);
      const [texture = 0, vertex = 0, uniform = 0] = [cells[0], cells[3], cells[6]];
      assert.ok(vertex > 10 * Math.max(texture, uniform), `${cells}`);
      assert.ok(cells.length === 9 && cells.every(Number.isFinite), `${cells}`);
      await status(page, /alpha 0\.50, method: vertex/);
      return cells.join(" ");
    },
  },
];
