import { definePack, type Pack } from 'mobwright';
import { openInWorkbench } from '../design/opening.js';
import { PackEditor } from '../editor/pack-editor.js';
import { downloadPack } from '../editor/pack-file.js';
import { Draft } from '../keep/drafts.js';
import { forget, recall, remember } from '../keep/storage.js';
import { iconButton } from '../ui/controls.js';
import { inform } from '../ui/notices.js';
import { readHash } from '../url-hash.js';
import { checkCount, residentsOf } from './weight.js';

/** A pack that the page has outlived by this long has not frozen it. */
const TRIAL_MS = 2000;
/** The most enemies that an edit may make room for, unless the scene's own pack has room for more. */
const MOST_ENEMIES = 20_000;

const roomIn = (source: Pack['source']): number => (source.pool.capacity ?? 0) + residentsOf(source);

/** The editor of a local scene's pack. The scene restarts with each good edit, and again with it after a reload. */
export class SceneEditor extends PackEditor {
  readonly #draft: Draft;

  constructor(original: string, own: Pack, restart: (pack: Pack) => void, signal: AbortSignal) {
    const draft = new Draft(readHash().scene, original);
    // The scene's world runs in the page, which a kept edit could freeze at every visit. So a pack is on trial at first.
    const trial = `trial.${draft.home}`;
    const pass = (): void => forget('local', trial);
    const run = (json: string): string => {
      const source: Pack['source'] = JSON.parse(json);
      checkCount('enemies in its pool and spawns', roomIn(source), Math.max(MOST_ENEMIES, roomIn(own.source)));
      remember('local', trial, true);
      setTimeout(pass, TRIAL_MS);
      restart(definePack(source as object));
      return draft.text === original ? 'Restarted with the scene’s own pack.' : 'Restarted with your pack.';
    };
    const buttons = [
      iconButton('download', 'Download', () => downloadPack(draft.text)),
      iconButton('design', 'Open in the workbench', () => openInWorkbench(draft.text)),
    ];
    super(
      { draft, revertsTo: 'original', welcome: 'Edit anything: the scene restarts with it.', buttons, run },
      signal,
    );
    this.#draft = draft;
    addEventListener('pagehide', pass, { signal });
    signal.addEventListener('abort', pass);
    if (draft.text === original) return;
    if (recall('local', trial)) {
      this.offer('Your edit is kept, but has not been run: the page stopped when it last was.');
    } else {
      inform('This scene has your edit of its pack. Revert is under “Edit the pack”.');
      void this.apply();
    }
  }

  /** Shows a file's text. The run goes on with its own pack until the user says otherwise. */
  open(name: string, text: string): void {
    const undo = (): void => {
      this.#draft.back();
      this.offer('Your earlier text is back.');
    };
    this.#draft.open(text);
    this.offer(`${name} is open. The run goes on until you edit or run it.`);
    inform(`Opened ${name} in the editor.`, { Undo: undo });
  }
}
