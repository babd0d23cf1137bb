import type { Verdict } from '../editor/check.js';
import { Draft, keepDraft } from '../keep/drafts.js';
import { complain, inform } from '../ui/notices.js';

interface OnDisk {
  path: string;
  text: string;
}

const POLL_MS = 1000;
const CONFLICT = 409;

async function ask(token: string, method: string, route: string, body?: object): Promise<Response> {
  const init = { method, headers: { Authorization: `Bearer ${token}` }, body: body && JSON.stringify(body) };
  const response = await fetch(`design/${route}`, init).catch(() => {
    throw new Error('mobwright design does not answer. Run it again, and open the address that it prints');
  });
  if (response.ok || response.status === CONFLICT) return response;
  throw new Error(await response.text());
}

/** The pack's file, which `mobwright design` reads and writes. Unsaved edits are kept in the browser. */
export class ServedFile {
  readonly path: string;
  /** Its `base` is the file as it was last read or saved. */
  readonly draft: Draft;
  /** Called when the draft has been given another text or base. */
  onReplaced?: () => void;
  /** Counts saves, so that a poll which a save has overtaken is ignored. */
  #saves = 0;

  static async open(token: string, signal: AbortSignal): Promise<ServedFile> {
    return new ServedFile(token, await (await ask(token, 'GET', 'file')).json(), signal);
  }

  private constructor(
    private readonly token: string,
    { path, text }: OnDisk,
    private readonly signal: AbortSignal,
  ) {
    this.path = path;
    this.draft = new Draft(path, text);
    if (this.isSaved || this.draft.text === text) this.draft.open(text);
    setTimeout(() => this.#poll(), POLL_MS);
  }

  get isSaved(): boolean {
    return this.draft.text === this.draft.base;
  }

  /** The command checks the text, since only it can read the files that the text includes. */
  async check(text: string): Promise<Verdict> {
    return (await ask(this.token, 'POST', 'check', { text })).json();
  }

  /** Writes the file, if it still holds `base`. */
  async save(base = this.draft.base): Promise<void> {
    const { text } = this.draft;
    this.#saves++;
    try {
      const response = await ask(this.token, 'PUT', 'file', { text, base });
      if (response.status === CONFLICT) return this.#offerChoice((await response.json()).text);
      this.draft.open(text, this.draft.text);
      this.onReplaced?.();
      inform(`Saved ${this.path}.`);
    } catch (error) {
      complain(`Not saved, but kept in this browser. ${(error as Error).message}.`);
    }
  }

  #offerChoice(theirs: string): void {
    complain('Not saved: another program has changed the file. The text that you do not choose stays in the gallery.', {
      'Save mine': () => {
        keepDraft(this.path, theirs);
        void this.save(theirs);
      },
      'Load the file': () => this.#take(theirs),
    });
  }

  #take(text: string): void {
    this.draft.open(text);
    this.onReplaced?.();
  }

  /** Follows edits that another program makes, while there are none here. */
  async #poll(): Promise<void> {
    if (this.signal.aborted) return;
    if (this.isSaved) {
      const saves = this.#saves;
      const onDisk: OnDisk | undefined = await ask(this.token, 'GET', 'file').then(
        (response) => response.json(),
        () => undefined,
      );
      const isCurrent = this.isSaved && saves === this.#saves && !this.signal.aborted;
      if (onDisk && isCurrent && onDisk.text !== this.draft.base) this.#take(onDisk.text);
    }
    setTimeout(() => this.#poll(), POLL_MS);
  }
}
