// The C example's page.

import { existsSync } from "node:fs";
import { changes, message, PICTURES, TIME } from "./checks.js";

/** @type {import("./checks.js").Test} */
const test = {
  name: "the C example is a click away, and moves",
  address: `?time=${TIME}#gears`,
  async run(page) {
    await page.click("nav a[href='orrery.html']");
    await page.locator("canvas[width='720']").waitFor();
    await changes(page, () => page.waitForTimeout(2000));
    await message(page, /^$/);
    await page.screenshot({ path: `${PICTURES}/orrery.png` });
  },
};

const isBuilt = existsSync("web/pkg/orrery.js");
if (!isBuilt) console.log("the C example was not built, so its test is left out");
export default isBuilt ? [test] : [];
