import { el } from './dom.js';

/** Milliseconds to keep a download's URL alive, so that the browser has time to start it. */
const DOWNLOAD_MS = 60_000;

export function download(file: File): void {
  const href = URL.createObjectURL(file);
  el('a', { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** One input serves every picker. It must outlive the call, or it could be collected while its dialog is open. */
const picker = el('input', { type: 'file' });

/** Opens the browser's file picker. Call it from a click. */
export function pickFile(onFile: (file: File) => void): void {
  picker.value = '';
  picker.onchange = () => picker.files?.[0] && onFile(picker.files[0]);
  picker.click();
}

/** Calls `onFile` with a file that is dropped anywhere on the page, before an editor can take it for text to insert. */
export function acceptDrops(onFile: (file: File) => void): void {
  const showTarget = (shown: boolean): boolean => document.body.classList.toggle('dropping', shown);
  const take = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    showTarget(event.type === 'dragover');
    const [file] = event.dataTransfer.files;
    if (file && event.type === 'drop') onFile(file);
  };
  addEventListener('dragover', take, { capture: true });
  addEventListener('drop', take, { capture: true });
  addEventListener('dragleave', () => showTarget(false));
}
