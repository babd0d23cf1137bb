import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

/** Chromium heeds only one such list, so this takes the place of Playwright's. */
const UNWANTED_FEATURES = [
  // Each new window would load its address bar's menus, which cost as much as the playground does.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // These call other servers.
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  // These drop input to a new page, or events of a closing one.
  'PaintHolding',
  'DestroyProfileOnBrowserClose',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
];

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
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      // Only WebGL goes through the emulated graphics card. The rest of a page is far cheaper to paint without it.
      '--disable-gpu-compositing',
      '--disable-quic',
      `--disable-features=${UNWANTED_FEATURES}`,
    ],
  });
}
