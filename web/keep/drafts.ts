/**
 * Edited packs, kept in the browser. Typing is the only thing that changes a kept text, and only the user deletes one:
 * reverting, or opening or pasting another pack, leaves it on the shelf.
 */
import { nameOfPack } from '../editor/pack-file.js';
import { forget, isRefused, keysFrom, recall, remember } from './storage.js';

export interface KeptDraft {
  id: string;
  /** The editor in which it was made: a scene's id, or a file's path. */
  home: string;
  text: string;
  /** Milliseconds since 1970. */
  editedAt: number;
}

/** What an editor has open. */
interface Bookmark {
  /** The text as it was opened. It is missing for the editor's own pack, so that a new release's takes its place. */
  base?: string;
  /** The draft that holds the edits, once there are any. */
  id?: string;
  /** What was open before. */
  previous?: Bookmark;
  /** True from a revert until the next edit. */
  reverted?: boolean;
}

const DRAFT = 'draft.';

const draftOf = (id: string | undefined): KeptDraft | undefined => recall('local', DRAFT + id);
const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** The latest first. */
export function keptDrafts(): KeptDraft[] {
  return keysFrom('local', DRAFT)
    .flatMap((key) => recall<KeptDraft>('local', key) ?? [])
    .sort((a, b) => b.editedAt - a.editedAt);
}

export function keepDraft(home: string, text: string, id = newId()): string {
  remember('local', DRAFT + id, { id, home, text, editedAt: Date.now() });
  return id;
}

export const deleteDraft = (id: string): void => forget('local', DRAFT + id);

/** True if the browser has refused to store an edit, which closing the page would therefore lose. */
export const hasUnkeptDrafts = (): boolean => isRefused('local', DRAFT);

/** True if an edit has put another pack in the place of this one: the name has changed, and not it alone. */
function replaces(text: string, old: string): boolean {
  if (nameOfPack(text) === nameOfPack(old)) return false;
  const [lines, oldLines] = [new Set(text.split('\n')), old.split('\n')];
  return oldLines.filter((line) => !lines.has(line)).length > 1;
}

/** The text in one editor. It resumes where this tab left off or, in a new tab, where any tab last did. */
export class Draft {
  #bookmark: Bookmark;
  #text: string;

  constructor(
    readonly home: string,
    readonly original: string,
  ) {
    this.#bookmark = recall('session', `open.${home}`) ?? recall('local', `open.${home}`) ?? {};
    this.#text = draftOf(this.#bookmark.id)?.text ?? this.base;
  }

  get text(): string {
    return this.#text;
  }

  /** The text as it was opened. */
  get base(): string {
    return this.#bookmark.base ?? this.original;
  }

  get canUndoRevert(): boolean {
    return this.#bookmark.reverted === true;
  }

  edit(text: string): void {
    if (text === this.#text) return;
    const { base, id, previous } = this.#bookmark;
    // If another tab has edited the same draft since, this tab goes on in a copy.
    const isSame = draftOf(id)?.text === this.#text && !replaces(text, this.#text);
    const own = isSame ? id : this.#twinOf(text);
    this.#mark({ base, previous, id: keepDraft(this.home, text, own) }, text);
  }

  /** Starts from another text. `edited` is what has been made of it since, if anything. */
  open(base: string, edited = base): void {
    const id = edited === base ? this.#twinOf(edited) : (this.#twinOf(edited) ?? keepDraft(this.home, edited));
    this.#mark({ base, id, previous: this.#place() }, edited);
  }

  /** Goes back to the text as it was opened or, with `toOriginal`, to the editor's own. */
  revert(toOriginal: boolean): void {
    const base = toOriginal ? undefined : this.#bookmark.base;
    this.#mark({ base, previous: this.#place(), reverted: true }, base ?? this.original);
  }

  /** Undoes the last `open` or `revert`. */
  back(): void {
    const { previous } = this.#bookmark;
    if (previous) this.#mark(previous, draftOf(previous.id)?.text ?? previous.base ?? this.original);
  }

  #place(): Bookmark {
    return { base: this.#bookmark.base, id: this.#bookmark.id };
  }

  #twinOf(text: string): string | undefined {
    return keptDrafts().find((draft) => draft.home === this.home && draft.text === text)?.id;
  }

  #mark(bookmark: Bookmark, text: string): void {
    [this.#bookmark, this.#text] = [bookmark, text];
    for (const area of ['session', 'local'] as const) remember(area, `open.${this.home}`, bookmark);
  }
}
