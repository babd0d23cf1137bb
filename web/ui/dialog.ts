import { el, takesText } from './dom.js';

/** A non-modal dialog over the stage. The rest of the page stays usable. */
export class Dialog {
  readonly element = el('div.dialog', { role: 'dialog', hidden: true });
  #subject: unknown;

  /** Builds the content only when `subject` is new, so it can be called in every frame. */
  show(subject: unknown, title: string, content: () => Node[]): void {
    if (subject === this.#subject) return;
    this.#subject = subject;
    Object.assign(this.element, { hidden: false, ariaLabel: title });
    this.element.replaceChildren(el('h2', {}, title), ...content());
    // Do not take the focus from someone who is typing in the pack editor.
    if (!takesText(document.activeElement)) this.element.querySelector('button')?.focus();
  }

  hide(): void {
    this.#subject = undefined;
    this.element.hidden = true;
  }
}
