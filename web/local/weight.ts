/** How much of a pack the page will take on. A pack may come from a stranger's link, and must not freeze the page. */
import type { Pack } from 'mobwright';
import { whole } from '../ui/format.js';

/** The page lays names out, and is sent each enemy's at every frame. */
const LONGEST_NAME = 200;
/** Defaults and YAML aliases can make a few kilobytes of text into gigabytes. */
const MOST_MEGABYTES = 40;
const BYTES_A_VALUE = 20;

/** Whether a field holds long texts by design, which the page never shows. At a depth of 1, `data` is an id. */
const isUnshown = (key: string, depth: number): boolean =>
  depth === 0 ? ['$schema', 'grid', 'navmesh'].includes(key) : depth > 1 && key === 'data';

export const tooHeavy = (why: string): Error => new Error(`This pack is too heavy for the page: ${why}`);

export function checkCount(what: string, count: number, most: number): void {
  if (count > most) throw tooHeavy(`it has ${whole(count)} ${what}, and the most is ${whole(most)}`);
}

export const residentsOf = ({ spawns }: Pack['source']): number =>
  spawns.reduce((sum, { count = 1 }) => sum + Math.max(...[count].flat()), 0);

/** Call it in the worker, on any form of a pack that is about to be sent to the page. */
export function checkSize(pack: object): void {
  let bytes = 0;
  const weigh = (value: unknown, depth: number, isShown: boolean): void => {
    if (typeof value === 'string') {
      bytes += value.length;
      if (isShown && value.length > LONGEST_NAME) {
        throw tooHeavy(`the name “${value.slice(0, 20)}…” is longer than ${LONGEST_NAME} characters`);
      }
    }
    if (bytes > MOST_MEGABYTES * 1024 * 1024) {
      throw tooHeavy(`with its defaults and aliases written out, it is over ${MOST_MEGABYTES} MB`);
    }
    if (typeof value !== 'object' || value === null) return;
    for (const [key, part] of Object.entries(value)) {
      bytes += BYTES_A_VALUE;
      weigh(key, depth, isShown);
      weigh(part, depth + 1, isShown && !isUnshown(key, depth));
    }
  };
  weigh(pack, 0, true);
}
