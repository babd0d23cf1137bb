import { el } from '../ui/dom.js';

let currentFile: File | undefined;

/** The file that the replay scene shows. It is never uploaded. */
export const currentRecordingFile = (): File | undefined => currentFile;

export function watchRecording(file: File): void {
  currentFile = file;
  history.pushState(null, '', '#replay');
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** A button that asks for a file. */
export function filePicker(text: string, selector: `button.${string}` = 'button.action'): HTMLElement {
  const input = el('input', { type: 'file', onchange: () => input.files?.[0] && watchRecording(input.files[0]) });
  return el(selector, { onclick: () => input.click() }, text);
}

/** Opens any file that is dropped on the page in the replay scene. */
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
