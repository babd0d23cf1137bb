import type { World } from 'mobwright';
import type { Skin } from '../art/skins.js';
import { iconButton } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { portrait } from '../ui/icons.js';
import { factsOf, summaryOf } from './enemy-facts.js';
import { type Fate, fateOf } from './fates.js';

/** A card that shows `world.explain(id)` for one enemy. */
export class Inspector {
  readonly element = el('section.inspector.card', { ariaLabel: 'Explanation', hidden: true });
  selected: number | undefined;
  /** How the selected enemy left, once that is known. */
  fate: Fate | undefined;
  readonly #summary = el('p');
  readonly #facts = el('dl');

  open(id: number, name: string, skin: Skin): void {
    this.selected = id;
    this.fate = undefined;
    const title = el('div', {}, el('h2', {}, name), el('code', {}, `world.explain(${id})`));
    const close = iconButton('close', 'Close', () => this.close());
    const facts = el('div.facts', {}, this.#summary, this.#facts);
    this.element.replaceChildren(el('div.heading', {}, portrait(skin), title, close), facts);
    this.element.hidden = false;
  }

  close(): void {
    this.selected = undefined;
    this.element.hidden = true;
  }

  refresh(world: World): void {
    if (this.selected === undefined) return;
    const explanation = world.explain(this.selected);
    this.fate ??= fateOf(world, this.selected);
    setText(this.#summary, summaryOf(explanation, this.fate));
    const rows = factsOf(world, explanation).flatMap(([name, text]) =>
      text ? [el('dt', {}, name), el('dd', {}, text)] : [],
    );
    this.#facts.replaceChildren(...rows);
  }
}
