/** Decides what the workbench opens next. It is apart from the workbench itself, which is loaded only when it is shown. */
import { Draft } from '../keep/drafts.js';
import { recall, remember } from '../keep/storage.js';
import { goTo } from '../url-hash.js';
import starter from './starter.yaml?raw';

/** The workbench's pack, when that is not a file. */
export const workbenchDraft = (): Draft => new Draft('design', starter);

/** The file of a `mobwright design` that this tab has been given the address of. */
interface FileAccess {
  token: string;
  /** False while some other pack is open, which must then never be saved over the file. */
  open: boolean;
}

export const fileAccess = (): FileAccess | undefined => recall('session', 'design.file');

export const setFileAccess = (access: FileAccess): void => remember('session', 'design.file', access);

export function setWorkbenchPack(text: string): void {
  const access = fileAccess();
  if (access) setFileAccess({ ...access, open: false });
  workbenchDraft().open(text);
}

export function openInWorkbench(text: string): void {
  setWorkbenchPack(text);
  goTo('#design');
}
