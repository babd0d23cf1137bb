import type { World } from 'mobwright';
import { type Recorder, record } from 'mobwright/recording';
import { watchRecording } from '../replay/recording-file.js';
import { note, section } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { download } from '../ui/files.js';

const MAX_BYTES = 16 * 1024 * 1024;

/** Records a local scene, to save as a file or to watch. */
export class RecordingControls {
  readonly element: HTMLElement;
  readonly #start = el('button.action', { onclick: () => this.#begin() }, 'Start recording');
  readonly #save = el('button.action', { onclick: () => download(this.#file()) }, 'Save recording');
  readonly #watch = el('button.action', { onclick: () => watchRecording(this.#file()) }, 'Watch it');
  #world: World | undefined;
  #recorder: Recorder | undefined;

  constructor(private readonly onRequest: boolean) {
    const row = el('div.row', {}, this.#start, this.#save, this.#watch);
    this.element = section('Recording', row, note('A bug report as a file. Drop it on this page to watch it again.'));
  }

  /** Drops the recording so far, and turns to a new game's world. */
  start(world: World): void {
    this.#world = world;
    this.#recorder = undefined;
    this.#showButtons();
    if (!this.onRequest) this.#begin();
  }

  /** Carries on with a world that the same game has put in place of its last one. */
  follow(world: World): void {
    this.#world = world;
    this.#recorder?.follow(world);
  }

  #begin(): void {
    this.#recorder = record(this.#world as World, { maxBytes: MAX_BYTES });
    this.#showButtons();
  }

  #showButtons(): void {
    this.#start.hidden = this.#recorder !== undefined;
    this.#save.hidden = this.#watch.hidden = !this.#start.hidden;
  }

  #file(): File {
    const { pack, tick } = this.#world as World;
    return new File([(this.#recorder as Recorder).bytes()], `${pack.name}-${tick}.mwrec`);
  }
}
