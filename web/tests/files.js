// The visitor's own Quake files: good ones show, and bad ones cost nothing.

import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  changes,
  control,
  drop,
  matchesDesktop,
  message,
  PICTURES,
  picture,
  status,
  TIME,
  visit,
} from "./checks.js";
import { LIT, PALETTE, pak, tinyMap } from "./tiny-map.js";

/** @typedef {import("./checks.js").Page} Page */

const ROOM = { "room.bsp": tinyMap(), "palette.lmp": PALETTE };
/** The room has six faces, and the built-in level many more. */
const IN_THE_ROOM = /of 6 faces/;

/**
 * Checks the canvas against the desktop viewer's picture of a game folder.
 * @param {Page} page
 * @param {string} label
 * @param {Record<string, Buffer>} files
 */
function matchesGame(page, label, files) {
  const folder = `${PICTURES}/${label}`;
  rmSync(folder, { recursive: true, force: true });
  for (const [name, bytes] of Object.entries({ "gfx/palette.lmp": PALETTE, ...files })) {
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, bytes);
  }
  return matchesDesktop(page, label, ["quake", folder]);
}

/**
 * @param {Page} page
 * @param {Record<string, Buffer>} files
 */
function choose(page, files) {
  const entries = Object.entries(files);
  return page.setInputFiles(
    "#chooser",
    entries.map(([name, buffer]) => ({ name, buffer, mimeType: "" })),
  );
}

/** @type {import("./checks.js").Test[]} */
export default [
  {
    name: "a dropped map waits for its palette",
    address: `?time=${TIME}#fog`,
    async run(page) {
      await drop(page, { "-My <b>Room.BSP": tinyMap() });
      await message(page, /needs its palette/);
      await drop(page, { "PALETTE.LMP": PALETTE });
      await message(page, /^$/);
      assert.equal(await page.textContent("#kept"), "-My <b>Room.BSP, PALETTE.LMP");
      return matchesGame(page, "dropped", { "maps/room.bsp": tinyMap() });
    },
  },
  {
    name: "a map chosen with its light and palette is coloured",
    address: `?time=${TIME}#fog`,
    async run(page) {
      await choose(page, { "ROOM.LIT": LIT, ...ROOM });
      await status(page, IN_THE_ROOM);
      await message(page, /^$/);
      return matchesGame(page, "lit", { "maps/room.bsp": tinyMap(), "maps/room.lit": LIT });
    },
  },
  {
    name: "dropped PAKs open in their order, with a menu of maps",
    address: `?time=${TIME}#quake`,
    async run(page) {
      await drop(page, { "PAK1.PAK": pak({ "maps/start.bsp": tinyMap(200) }) });
      await message(page, /needs its palette/);
      const first = { "maps/start.bsp": tinyMap(), "maps/e1m1.bsp": tinyMap(100) };
      await drop(page, { "pak0.pak": pak({ "gfx/palette.lmp": PALETTE, ...first }) });
      await status(page, /of 6 faces.* 200 0/);
      const note = await matchesGame(page, "pak", { "maps/start.bsp": tinyMap(200) });
      await control(page, "map").selectOption("e1m1");
      await status(page, / 100 0/);
      await visit(page, "gears");
      await visit(page, "quake");
      await status(page, / 100 0/);
      await page.keyboard.press("n");
      assert.equal(await control(page, "map").inputValue(), "start");
      return note;
    },
  },
  {
    name: "a PAK takes over from a map, and gives a waiting map its palette",
    address: `?time=${TIME}#quake`,
    async run(page) {
      await drop(page, { "room.bsp": tinyMap(50) });
      await drop(page, {
        "pak0.pak": pak({ "gfx/palette.lmp": PALETTE, "maps/a.bsp": tinyMap() }),
      });
      await status(page, / 50 0/);
      await drop(page, { "pak1.pak": pak({ "maps/start.bsp": tinyMap(70) }) });
      await status(page, / 70 0/);
      await page.click("#forget");
      await status(page, /of \d{3,} faces/);
    },
  },
  {
    name: "a bad file gives a message that closes, over the map that still runs",
    address: `?time=${TIME}#quake`,
    async run(page) {
      await drop(page, { ...ROOM, "room.lit": LIT });
      await status(page, IN_THE_ROOM);
      const good = await picture(page);
      for (const [name, bytes, cause] of /** @type {[string, Buffer, RegExp][]} */ ([
        ["<b>cut.bsp", tinyMap().subarray(0, 200), /<b>cut\.bsp: cut short/],
        ["room.bsp", tinyMap().subarray(0, 200), /room\.bsp: cut short/],
        ["palette.lmp", PALETTE.subarray(0, 99), /palette\.lmp: not a Quake palette/],
        ["room.lit", LIT.subarray(0, 99), /room\.lit: cut short/],
        ["pak0.pak", pak(ROOM).subarray(0, 99), /pak0\.pak: cut short/],
        ["notes.txt", PALETTE, /notes\.txt is not/],
      ])) {
        await drop(page, { [name]: bytes });
        await message(page, cause);
        await changes(page, () => control(page, "gamma").fill("3"));
        await page.click("#close");
        assert.ok(await page.locator("#notice").isHidden());
        // This reads the files again.
        await page.click("#reset");
        await message(page, /^$/);
        assert.ok(good.data.equals((await picture(page)).data), `${name} changed the picture`);
      }
    },
  },
  {
    name: "a map is still there after another scene, and can be chosen again",
    address: `?time=${TIME}#quake`,
    async run(page) {
      await choose(page, ROOM);
      await status(page, IN_THE_ROOM);
      await drop(page, { "notes.txt": PALETTE });
      await message(page, /notes/);
      await visit(page, "fog");
      await page.goBack();
      await status(page, IN_THE_ROOM);
      await message(page, /^$/);
      await visit(page, "fog");
      assert.equal(await page.inputValue("#chooser"), "", "the same choice would be no change");
      await choose(page, ROOM);
      await status(page, IN_THE_ROOM);
    },
  },
];
