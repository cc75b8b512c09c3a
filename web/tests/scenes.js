// Every scene's picture, and what a WebGL context can do to it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { changes, matchesDesktop, message, PICTURES, sceneNames, TIME, visit } from "./checks.js";

/** @type {import("./checks.js").Test[]} */
export default [
  ...sceneNames().map((name) => ({
    name: `${name} matches the desktop`,
    address: `?time=${TIME}#${name}`,
    run: (/** @type {import("./checks.js").Page} */ page) => matchesDesktop(page, name, [name]),
  })),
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
        await changes(page, () => visit(page, name));
        await message(page, /^$/);
      }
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
      return matchesDesktop(page, "restored", ["fog"]);
    },
  },
  {
    name: "every feature runs on a multisampled canvas with alpha, after other code",
    address: `?time=${TIME}#fog`,
    async run(page) {
      const [plain, scrambled] = await page.evaluate(async () => {
        const { Exhibit } = await import("../pkg/gallery.js");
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
        const { Exhibit } = await import("../pkg/gallery.js");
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
