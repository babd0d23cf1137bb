import type { Skin } from '../art/skins.js';
import { el, setText } from './dom.js';
import { whole } from './format.js';
import { portrait } from './icons.js';

/** If a pack has more types than this, only the types with a living enemy are listed. */
const MAX_LISTED = 30;

/** A pack's types, each with how many of it are alive. */
export class Bestiary {
  readonly element = el('ul.bestiary');
  #counts: HTMLElement[] = [];

  list(types: readonly { name: string }[], skins: readonly Skin[]): void {
    this.#counts = types.map(() => el('b'));
    this.element.replaceChildren(
      ...types.map(({ name }, at) =>
        el('li', { title: name }, portrait(skins[at]), el('span', {}, name), this.#counts[at]),
      ),
    );
  }

  /** `types` holds an index into the list for each living enemy. */
  count(types: Iterable<number>): void {
    const alive = new Uint32Array(this.#counts.length);
    for (const type of types) alive[type]++;
    for (const [at, element] of this.#counts.entries()) {
      setText(element, alive[at] > 0 ? whole(alive[at]) : '');
      (element.parentElement as HTMLElement).hidden = alive[at] === 0 && alive.length > MAX_LISTED;
    }
  }
}
