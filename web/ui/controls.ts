import { css } from '../art/color.js';
import { el, setText, setVariable } from './dom.js';
import { type IconName, icon } from './icons.js';

export function iconButton(name: IconName, label: string, onclick: () => void): HTMLButtonElement {
  return el('button.tool', { title: label, ariaLabel: label, onclick }, icon(name));
}

export const action = (text: string, onclick: () => void): HTMLButtonElement => el('button.action', { onclick }, text);

/** Pauses or plays, and shows which it will do next. */
export class PauseButton {
  readonly element: HTMLButtonElement;
  #paused = false;

  constructor(onclick: () => void) {
    this.element = iconButton('pause', 'Pause', onclick);
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    this.element.title = this.element.ariaLabel = paused ? 'Play' : 'Pause';
    this.element.classList.toggle('lit', paused);
    this.element.replaceChildren(icon(paused ? 'play' : 'pause'));
  }
}

export function section(title: string, ...children: Node[]): HTMLElement {
  return el('section.block', { ariaLabel: title }, el('h2', {}, title), ...children);
}

export const note = (text: string): HTMLElement => el('p.note', {}, text);

export function toggle(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLElement {
  const input = el('input', { type: 'checkbox', role: 'switch', checked, onchange: () => onChange(input.checked) });
  return el('label.toggle', {}, label, input);
}

export function colorKey(entries: Readonly<Record<string, number>>): HTMLElement {
  const items = Object.entries(entries).map(([name, color]) => setVariable(el('li', {}, name), 'tone', css(color)));
  return el('ul.key', {}, ...items);
}

/** A row of buttons of which one is selected, like a radio group. */
export class Choice<Value> {
  readonly element: HTMLElement;
  readonly #buttons = new Map<Value, HTMLButtonElement>();

  constructor(label: string, options: readonly (readonly [Value, string])[], onPick: (value: Value) => void) {
    for (const [value, text] of options) {
      const onclick = (): void => {
        this.show(value);
        onPick(value);
      };
      this.#buttons.set(value, el('button', { onclick }, text));
    }
    this.element = el('div.choice', { role: 'group', ariaLabel: label }, ...this.#buttons.values());
  }

  show(chosen: Value): this {
    for (const [value, button] of this.#buttons) button.ariaPressed = `${value === chosen}`;
    return this;
  }
}

/** A number with a label under it. */
export class Stat {
  readonly element: HTMLElement;
  readonly #value: HTMLElement;

  constructor(label: string, color?: number) {
    this.#value = el('output', { ariaLabel: label, ariaLive: 'off' }, '0');
    this.element = el('div.stat', {}, this.#value, el('span', {}, label));
    if (color !== undefined) setVariable(this.element, 'tone', css(color));
  }

  set(text: string): void {
    setText(this.#value, text);
  }
}

export const stats = (...all: Stat[]): HTMLElement => el('div.stats', {}, ...all.map(({ element }) => element));

export class Meter {
  readonly element: HTMLElement;

  constructor(label: string, color: number) {
    this.element = setVariable(el('div.meter', { role: 'meter', ariaLabel: label }), 'tone', css(color));
  }

  set(value: number, most: number): void {
    this.element.ariaValueNow = `${Math.ceil(value)}`;
    this.element.ariaValueMax = `${Math.ceil(most)}`;
    setVariable(this.element, 'share', most > 0 ? Math.min(1, value / most).toFixed(3) : 0);
  }
}
