import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

export const HOW_TO_GET_CHROMIUM =
  'Install Chromium (on Debian: apt-get install chromium), or set CHROMIUM to the path of a Chrome or Chromium program.';

/** The program that the `CHROMIUM` variable names, or else the first one on `PATH`. */
export const chromiumPath =
  process.env.CHROMIUM ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** Starts a headless Chromium with software WebGL, so that it needs no graphics card. The caller closes it. */
export async function launchChromium() {
  if (!chromiumPath) throw new Error(`No browser was found. ${HOW_TO_GET_CHROMIUM}`);
  return chromium.launch({
    executablePath: chromiumPath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
}
