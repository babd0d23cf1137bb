import { css } from '../art/color.js';
import { el, setVariable } from './dom.js';

/** The last few notices, newest last. The page's styles decide whether they fade. */
export class Feed {
  readonly element: HTMLElement;

  constructor(
    label: string,
    className: string,
    private readonly length: number,
  ) {
    this.element = el(`div.${className}`, { role: 'log', ariaLabel: label });
  }

  post(color: number, ...content: (Node | string)[]): void {
    this.element.append(setVariable(el('p', {}, ...content), 'tone', css(color)));
    if (this.element.children.length > this.length) this.element.firstElementChild?.remove();
  }
}
