import { MAX_MESSAGE_BYTES } from '../../wire/events.js';

/**
 * The longest text in an event, in characters. An event with one item has at most six texts, and JSON uses at most six
 * bytes for a character.
 */
const MAX_TEXT_LENGTH = 1500;
/**
 * The most bytes for a list in an event. The rest of the message is left for the other fields, which hold at most two
 * texts.
 */
const MAX_PAGE_BYTES = MAX_MESSAGE_BYTES - 2 * 6 * MAX_TEXT_LENGTH - 1000;

/** Returns the payload itself, or a copy with each overlong text truncated. */
export function clipTexts<Payload extends object>(payload: Payload): Payload {
  let clipped = payload;
  for (const name in payload) {
    const value = payload[name];
    if (typeof value !== 'string' || value.length <= MAX_TEXT_LENGTH) continue;
    // Do not end on half of a surrogate pair, which some clients reject.
    clipped = { ...clipped, [name]: value.slice(0, MAX_TEXT_LENGTH).replace(/[\ud800-\udbff]$/, '') };
  }
  return clipped;
}

/** Splits a list into at least one page, each of which fits in an event. */
export function pagesOf<Entry extends object>(entries: readonly Entry[]): Entry[][] {
  const pages: Entry[][] = [[]];
  let bytes = 0;
  for (const entry of entries) {
    const size = Buffer.byteLength(JSON.stringify(entry)) + 1;
    if (bytes > 0 && bytes + size > MAX_PAGE_BYTES) {
      pages.push([]);
      bytes = 0;
    }
    pages[pages.length - 1].push(entry);
    bytes += size;
  }
  return pages;
}
