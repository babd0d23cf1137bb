import { type Command, type Pack, restoreWorld, type World, type WorldEvent } from '../../index.js';
import { type Probe, probe } from '../../sim/probe.js';
import { messageOf } from '../error.js';
import { type GameCode, rebuildPack, rebuildSystems } from './code.js';
import { type Entry, isRestore, isStep, type RestoreEntry, type StepEntry } from './entries.js';
import { damaged } from './error.js';
import { entriesOf, type Recording } from './recording.js';

/** The first point at which a replayed world differs from the recorded one. */
export interface Difference {
  /**
   * `play`: who lives, a place, an HP, a projectile or a random draw, which are checked at every tick.
   * `command`: the world refused a recorded command on the way to this tick.
   * `hidden`: other state, such as a timer or a threat, which is checked every `hashEvery` steps.
   */
  readonly kind: 'play' | 'command' | 'hidden';
  readonly tick: number;
  /**
   * Steps from the start of the recording. Unlike the tick, this does not go back when the game restores a snapshot.
   */
  readonly step: number;
  /** The last tick at which the whole state was seen to match, if there was one. */
  readonly lastMatch: number | undefined;
  /** What the refused command, or the game's own code in that step, threw. */
  readonly error?: string;
}

/** A place in a recording, with all that is needed to go on from there. */
export interface Keyframe {
  readonly step: number;
  readonly seconds: number;
  readonly block: number;
  readonly entry: number;
  readonly lastMatch: number | undefined;
  readonly pack: Pack;
  readonly snapshot: Uint8Array;
}

/** Feeds a recording's commands to a new world, and compares that world with the recorded checksums and hashes. */
export class Replayer {
  readonly world: World;
  step = 0;
  seconds = 0;
  /** The first difference of kind `play` or `command`. */
  visible: Difference | undefined;
  /** A difference of kind `hidden` that came before it. */
  hidden: Difference | undefined;
  readonly #recording: Recording;
  readonly #code: GameCode;
  readonly #probe: Probe;
  #block = -1;
  #entries: Entry[] = [];
  #entry = 0;
  #lastMatch: number | undefined;

  constructor(recording: Recording, code: GameCode) {
    const { start } = recording.contents;
    const pack = rebuildPack(start.pack, code);
    const damageFormula = start.damageFormula ? code.damageFormula : undefined;
    const systems = rebuildSystems(recording.needs.systems, code);
    this.#recording = recording;
    this.#code = code;
    try {
      // A later release may compile the same source to a slightly different pack, so allow for that.
      this.world = restoreWorld(pack, start.snapshot, { damageFormula, systems, allowPackChange: true });
    } catch (error) {
      throw damaged(`its first state cannot be restored: ${messageOf(error)}`);
    }
    this.#probe = probe(this.world, 'world');
    this.#compareHash(start.hash);
    if (recording.steps === 0) this.#finish();
  }

  get ended(): boolean {
    return this.step === this.#recording.steps;
  }

  /** Plays the commands before the next step, and then that step. After the last step it plays any that remain. */
  next(): WorldEvent[] {
    if (this.ended) return [];
    this.#playStep(this.#playCommands() as StepEntry);
    if (this.ended) this.#finish();
    return this.world.drainEvents();
  }

  keyframe(): Keyframe {
    const { step, seconds, world } = this;
    const place = { block: this.#block, entry: this.#entry, lastMatch: this.#lastMatch };
    return { step, seconds, ...place, pack: world.pack as Pack, snapshot: world.snapshot() };
  }

  jumpTo(keyframe: Keyframe): void {
    this.world.restore(keyframe.snapshot, { pack: keyframe.pack });
    if (keyframe.block !== this.#block) this.#load(keyframe.block);
    this.#entry = keyframe.entry;
    this.#lastMatch = keyframe.lastMatch;
    this.step = keyframe.step;
    this.seconds = keyframe.seconds;
  }

  #load(index: number): void {
    const block = this.#recording.contents.blocks[index];
    this.#block = index;
    this.#entries = block ? entriesOf(block) : [];
    this.#entry = 0;
  }

  /** Plays commands until it reaches a step, and returns that step without playing it. */
  #playCommands(): StepEntry | undefined {
    while (this.#block < this.#recording.contents.blocks.length) {
      while (this.#entry < this.#entries.length) {
        const entry = this.#entries[this.#entry++];
        if (isStep(entry)) return entry;
        try {
          if (isRestore(entry)) this.#restore(entry);
          else this.world.execute({ call: entry[0], args: entry.slice(1) } as Command);
        } catch (error) {
          this.visible ??= this.#difference('command', this.ended ? 0 : 1, messageOf(error));
        }
      }
      this.#load(this.#block + 1);
    }
    return undefined;
  }

  #restore([, snapshot, , stored]: RestoreEntry): void {
    this.world.restore(snapshot, { pack: stored ? rebuildPack(stored, this.#code) : this.world.pack });
  }

  #playStep([, dt, checksum, hash]: StepEntry): void {
    let error: string | undefined;
    try {
      this.world.step(dt);
    } catch (thrown) {
      // The game's code may have thrown in the recorded step too. A step completes before it rethrows, so play on.
      error = messageOf(thrown);
    }
    this.step++;
    this.seconds += dt;
    if (!this.visible && checksum !== this.#probe.checksum()) this.visible = this.#difference('play', 0, error);
    if (hash !== undefined) this.#compareHash(hash);
  }

  #finish(): void {
    this.#playCommands();
    const { end } = this.#recording.contents;
    if (end) this.#compareHash(end.hash);
  }

  #compareHash(recorded: string): void {
    if (this.visible || this.hidden) return;
    if (recorded === this.world.hash()) this.#lastMatch = this.world.tick;
    else this.hidden = this.#difference('hidden', 0);
  }

  #difference(kind: Difference['kind'], stepsAhead: number, error?: string): Difference {
    const [tick, step] = [this.world.tick + stepsAhead, this.step + stepsAhead];
    return { kind, tick, step, lastMatch: this.#lastMatch, ...(error !== undefined && { error }) };
  }
}
