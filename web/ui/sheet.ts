import { iconButton } from './controls.js';
import { type Child, el } from './dom.js';

/** Opens a modal dialog. It leaves the page when it is closed: by its button, by Escape, or by a click outside it. */
export function openSheet(title: string, ...content: Child[]): HTMLDialogElement {
  const close = iconButton('close', 'Close', () => sheet.close());
  const sheet: HTMLDialogElement = el(
    'dialog.sheet',
    { ariaLabel: title, onclose: () => sheet.remove() },
    el('div.heading', {}, el('h2', {}, title), close),
    el('div.content', {}, ...content),
  );
  sheet.addEventListener('click', ({ target }) => target === sheet && sheet.close());
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}
