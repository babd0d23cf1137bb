import { download } from '../ui/files.js';

const MOST_MEGABYTES = 16;
/** How much of a file is looked at to tell whether it is a pack. */
const HEAD_BYTES = 256 * 1024;
const PACK_NAME = /\.(ya?ml|json|txt)$|^[^.]*$/i;
const KEYS = [/(^|[{,\s])["']?format["']?\s*:/, /(^|[{,\s])["']?(enemies|include)["']?\s*:/];

/** The editor's form of a text, whose lines all end in a line feed. */
export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

/**
 * The text of a file that is meant as a pack, with or without mistakes in it, and `undefined` for any other file.
 * @throws Error if it is too large, or not UTF-8.
 */
export async function readPackFile(file: File): Promise<string | undefined> {
  if (!PACK_NAME.test(file.name)) return undefined;
  const head = await file.slice(0, HEAD_BYTES).text();
  const namedYaml = /\.ya?ml$/i.test(file.name);
  const found = KEYS.filter((key) => key.test(head)).length;
  if (found < (namedYaml ? 1 : KEYS.length) && !(namedYaml && head.includes('\uFFFD'))) return undefined;
  if (file.size > MOST_MEGABYTES * 1024 * 1024) throw new Error(`the editor takes packs of up to ${MOST_MEGABYTES} MB`);
  const bytes = await file.arrayBuffer();
  try {
    return withLineFeeds(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    throw new Error('it is not UTF-8 text; save it as UTF-8');
  }
}

/** A pack's name, read from text that may have mistakes in it. */
export function nameOfPack(text: string): string {
  return /^(?:name|.{0,40}?"name") ?: *["']?([^"'#,\n]{1,60})/m.exec(text)?.[1].trim() || 'pack';
}

export function downloadPack(text: string): void {
  download(new File([text], `${nameOfPack(text)}.${text.startsWith('{') ? 'json' : 'yaml'}`));
}
