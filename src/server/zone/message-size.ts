import { MAX_MESSAGE } from '../../wire/events.js';

/** Characters. An event with one item has at most six texts, and JSON spends at most six bytes on a character. */
const MAX_TEXT = 1500;
/** Bytes for a list in an event. The rest is left for the event's other fields, which hold at most two texts. */
const MAX_PAGE = MAX_MESSAGE - 2 * 6 * MAX_TEXT - 1000;

/** The payload itself, or a copy in which each name that is too long for any message has been cut short. */
export function clipTexts<Payload extends object>(payload: Payload): Payload {
  let clipped = payload;
  for (const name in payload) {
    const value = payload[name];
    if (typeof value !== 'string' || value.length <= MAX_TEXT) continue;
    // Half of a surrogate pair is not text, and some clients refuse it.
    clipped = { ...clipped, [name]: value.slice(0, MAX_TEXT).replace(/[\ud800-\udbff]$/, '') };
  }
  return clipped;
}

/** Splits a list into at least one page, each of which fits in an event. */
export function pagesOf<Entry extends object>(entries: readonly Entry[]): Entry[][] {
  const pages: Entry[][] = [[]];
  let bytes = 0;
  for (const entry of entries) {
    const size = Buffer.byteLength(JSON.stringify(entry)) + 1;
    if (bytes > 0 && bytes + size > MAX_PAGE) {
      pages.push([]);
      bytes = 0;
    }
    pages[pages.length - 1].push(entry);
    bytes += size;
  }
  return pages;
}
