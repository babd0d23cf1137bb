import { el } from '../ui/dom.js';

let shelved: File | undefined;

/** The file that the replay scene shows. It never leaves the browser. */
export const shelvedFile = (): File | undefined => shelved;

export function watchRecording(file: File): void {
  shelved = file;
  history.pushState(null, '', '#replay');
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** A button that asks for a file. */
export function filePicker(text: string, selector: `button.${string}` = 'button.action'): HTMLElement {
  const input = el('input', { type: 'file', onchange: () => input.files?.[0] && watchRecording(input.files[0]) });
  return el(selector, { onclick: () => input.click() }, text);
}

/** A file that is dropped anywhere on the page is watched. */
export function acceptDrops(): void {
  const showTarget = (shown: boolean): boolean => document.body.classList.toggle('dropping', shown);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener('dragleave', () => showTarget(false));
  addEventListener('drop', (event) => {
    showTarget(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    watchRecording(file);
  });
}
