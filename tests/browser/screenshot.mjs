// Retakes web/screenshot.png: the wall as a new user first sees it.
import { fileURLToPath } from "node:url";
import { Daemon } from "../e2e/daemon.mjs";
import { launchChromium } from "./chromium.mjs";

// By then the history charts are full.
const FRAME = 500;

const path = fileURLToPath(new URL("../../web/screenshot.png", import.meta.url));
const browser = await launchChromium();
const daemon = await Daemon.start();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 870 } });
  await page.goto(daemon.url);
  await page.waitForFunction((frame) => {
    const pictures = [...document.querySelectorAll("canvas.picture")];
    return pictures.length > 0 && pictures.every(({ dataset }) => dataset.frame >= frame);
  }, FRAME);
  await page.screenshot({ path, clip: await page.locator(".app").boundingBox() });
} finally {
  await browser.close();
  await daemon.stop();
}
