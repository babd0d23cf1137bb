import type { Page } from './browser.js';

type Box = { x: number; y: number; width: number; height: number };

/** How many pixels of the screen, or of `clip`, have each of red, green and blue between those of `darkest` and `lightest`. */
export async function countPixels(page: Page, darkest: number[], lightest: number[], clip?: Box): Promise<number> {
  const png = (await page.screenshot({ clip })).toString('base64');
  return page.evaluate(
    async ({ png, darkest, lightest }) => {
      // The playground's content security policy forbids fetching a data URL.
      const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      const fits = (at, part) => data[at + part] >= darkest[part] && data[at + part] <= lightest[part];
      let count = 0;
      for (let at = 0; at < data.length; at += 4) if (fits(at, 0) && fits(at, 1) && fits(at, 2)) count++;
      return count;
    },
    { png, darkest, lightest },
  );
}
