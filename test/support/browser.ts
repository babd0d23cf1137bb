import { describe } from 'vitest';
import { chromiumPath, HOW_TO_GET_CHROMIUM, launchChromium } from '../../tools/chromium.js';

export type { Browser, Locator, Page } from '../../tools/node_modules/playwright-core/index.js';
export { launchChromium };

/**
 * `describe` for tests that call `launchChromium`. Without a browser they are skipped with a notice, except under
 * `CI=true`, where they run and fail.
 */
export function describeInBrowser(name: string, tests: () => void): void {
  const skipped = !chromiumPath && process.env.CI !== 'true';
  if (skipped) process.stderr.write(`Skipping "${name}": no browser was found. ${HOW_TO_GET_CHROMIUM}\n`);
  describe.skipIf(skipped)(name, tests);
}
