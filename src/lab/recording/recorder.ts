import { ArgumentError, type Command, type Pack, type PlayerId, type World } from '../../index.js';
import { checkKeys } from '../../sim/api/checks.js';
import { type Probe, probe } from '../../sim/probe.js';
import { entryOf, plainCopy } from './arguments.js';
import { namesOf, storePack } from './code.js';
import { BlockKind, joinBytes, writeBlock } from './container.js';
import type { End, RestoreEntry, Start, StepEntry } from './entries.js';
import { ValueWriter } from './values.js';

export interface RecordOptions {
  /** Keeps at least the last so many seconds of play, and at most twice that. Default: all, up to `maxBytes`. */
  keepSeconds?: number;
  /** About how many bytes of play are kept, beside the snapshots. The older half goes first. Default 64 MiB. */
  maxBytes?: number;
  /** Steps between hashes of the whole state. 1 dates any difference exactly, at a price. Default 120. */
  hashEvery?: number;
  /**
   * Takes the bytes as they come, once a second of play, and then the recorder keeps none. `fresh` begins a new
   * recording that plays by itself: at the start, and whenever half of `maxBytes`, or `keepSeconds`, is used up.
   */
  write?: (bytes: Uint8Array<ArrayBuffer>, fresh: boolean) => void;
  /** Hears why recording has stopped, as when `write` throws. The world plays on. Default: `console.error`. */
  onError?: (error: unknown) => void;
}

/** A recording in progress, from `record`. */
export interface Recorder {
  /** The recording so far, as a whole file. Recording goes on. */
  bytes(): Uint8Array<ArrayBuffer>;
  /** Goes on with another world in place of this one, such as one from `restoreWorld`. It must run the same code. */
  follow(world: World): void;
  /** Ends the recording. `bytes` still gives it. */
  stop(): void;
}

/** A part of the recording that starts with a snapshot, so that it can be played when all earlier parts are dropped. */
interface Segment {
  /**
   * Builds the `start` block. Compression is deferred, because a game that keeps only its last minutes discards most
   * segments without saving them.
   */
  start: () => Uint8Array<ArrayBuffer>;
  blocks: Uint8Array[];
  bytes: number;
  seconds: number;
}

/**
 * The size of a block before compression. It is small enough to compress within a frame, and fills DEFLATE's window.
 */
const BLOCK_BYTES = 32 * 1024;
/** Seconds of play between calls to `write`, and so the most that a crash can lose. */
const WRITE_SECONDS = 1;

function readOptions(options: RecordOptions): Required<Omit<RecordOptions, 'write'>> & RecordOptions {
  checkKeys(options, ['keepSeconds', 'maxBytes', 'hashEvery', 'write', 'onError'], 'record: options');
  const { keepSeconds = Number.POSITIVE_INFINITY, maxBytes = 64 * 1024 * 1024, hashEvery = 120 } = options;
  for (const [name, value] of Object.entries({ keepSeconds, maxBytes, hashEvery })) {
    if (typeof value !== 'number' || !(value > 0)) throw new ArgumentError(`record: ${name} must be a number above 0`);
  }
  return { keepSeconds, maxBytes, hashEvery, write: options.write, onError: options.onError ?? console.error };
}

class WorldRecorder implements Recorder {
  #world: World;
  #probe: Probe;
  readonly #options: ReturnType<typeof readOptions>;
  #unsubscribe: () => void;
  readonly #entries = new ValueWriter();
  /** Each player's `data` as last recorded, in bytes. */
  #playerData = new Map<PlayerId, Uint8Array>();
  readonly #scratch = new ValueWriter();
  #pack: Pack;
  #previousSegment: Segment | undefined;
  #segment: Segment;
  #blockNumber = 0;
  #unwrittenSeconds = 0;
  #unhashedSteps = 0;
  /** The last block, once stopped. It is empty after a failure, so the recording reads as cut short. */
  #ending: Uint8Array | undefined;

  constructor(world: World, options: RecordOptions) {
    this.#probe = probe(world, 'record: world');
    this.#options = readOptions(options);
    this.#world = world;
    this.#pack = world.pack as Pack;
    this.#segment = this.#openSegment();
    this.#unsubscribe = this.#probe.tap(this.#hear);
  }

  readonly #hear = (command: Command): void => {
    try {
      this.#add(command);
    } catch (error) {
      this.#fail(error);
    }
  };

  follow(world: World): void {
    const next = probe(world, 'follow: world');
    if (this.#ending || world === this.#world) return;
    const sameSystems = JSON.stringify(namesOf(world.systems)) === JSON.stringify(namesOf(this.#world.systems));
    if (!sameSystems || next.hasDamageFormula !== this.#probe.hasDamageFormula) {
      throw new ArgumentError('follow: the world must run the same code as the one recorded so far');
    }
    this.#unsubscribe();
    this.#world = world;
    this.#probe = next;
    this.#unsubscribe = next.tap(this.#hear);
    this.#hear({ call: 'restore', args: [next.snapshot(plainCopy)] });
  }

  bytes(): Uint8Array<ArrayBuffer> {
    if (this.#options.write) throw new ArgumentError('bytes: the recording has gone to `write`, and none is kept');
    if (!this.#ending) {
      this.#addEditedData();
      this.#closeBlock();
    }
    const { start } = this.#previousSegment ?? this.#segment;
    const blocks = [...(this.#previousSegment?.blocks ?? []), ...this.#segment.blocks];
    return joinBytes([start(), ...blocks, this.#ending ?? this.#endBlock()]);
  }

  stop(): void {
    if (this.#ending) return;
    this.#unsubscribe();
    try {
      this.#ending = this.#closeSegment();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#unsubscribe();
    this.#ending = new Uint8Array();
    this.#options.onError(error);
  }

  #add(command: Command): void {
    if (command.call === 'step') this.#addStep(command.args[0]);
    else if (command.call === 'restore') this.#addRestore(command.args[0]);
    else this.#entries.write(entryOf(command));
    // These commands replace a player's `data`. Forget the recorded copy, so that the next step records it again.
    if (command.call === 'addPlayer') this.#playerData.delete(command.args[0].id);
    if (command.call === 'updatePlayer' && command.args[1].data) this.#playerData.delete(command.args[0]);

    const { write, keepSeconds, maxBytes } = this.#options;
    if (this.#entries.length >= BLOCK_BYTES || (write && this.#unwrittenSeconds >= WRITE_SECONDS)) this.#closeBlock();
    if (this.#segment.seconds >= keepSeconds || this.#segment.bytes >= maxBytes / 2) {
      this.#closeSegment();
      this.#previousSegment = this.#segment;
      this.#segment = this.#openSegment();
    }
  }

  #addStep(dt: number): void {
    this.#addEditedData();
    const entry: StepEntry = ['step', dt, this.#probe.checksum()];
    if (++this.#unhashedSteps >= this.#options.hashEvery) {
      entry.push(this.#world.hash());
      this.#unhashedSteps = 0;
    }
    this.#entries.write(entry);
    this.#segment.seconds += dt;
    this.#unwrittenSeconds += dt;
  }

  /**
   * Records any change to a player's `data` as an `updatePlayer` command. A game may write to `data` directly, and such
   * a write affects both its `damageFormula` and the hash.
   */
  #addEditedData(): void {
    const known = new Map<PlayerId, Uint8Array>();
    for (const player of this.#probe.players()) {
      if (player.data === undefined) continue;
      const data = plainCopy(player.data) ?? {};
      const now = this.#scratch.write(data).take();
      const before = this.#playerData.get(player.id);
      const same = before?.length === now.length && before.every((byte, at) => byte === now[at]);
      if (!same) this.#entries.write(['updatePlayer', player.id, { data }]);
      known.set(player.id, same ? before : now.slice());
    }
    this.#playerData = known;
  }

  #addRestore(given: Uint8Array | ArrayBuffer): void {
    const entry: RestoreEntry = [
      'restore',
      ArrayBuffer.isView(given) ? given : new Uint8Array(given),
      this.#world.tick,
    ];
    const pack = this.#world.pack as Pack;
    if (pack !== this.#pack) entry.push(storePack(pack));
    this.#pack = pack;
    this.#playerData.clear();
    this.#entries.write(entry);
  }

  #closeBlock(): void {
    if (this.#entries.length === 0) return;
    const block = writeBlock(BlockKind.commands, this.#blockNumber++, this.#entries.take());
    this.#unwrittenSeconds = 0;
    this.#segment.bytes += block.length;
    if (this.#options.write) this.#options.write(block, false);
    else this.#segment.blocks.push(block);
  }

  #openSegment(): Segment {
    const start: Start = {
      pack: storePack(this.#pack),
      snapshot: this.#probe.snapshot(plainCopy),
      tick: this.#world.tick,
      hash: this.#world.hash(),
      damageFormula: this.#probe.hasDamageFormula,
      systems: namesOf(this.#world.systems),
    };
    const number = this.#blockNumber;
    const block = () => writeBlock(BlockKind.start, number, new ValueWriter().write(start).take());
    this.#playerData.clear();
    this.#options.write?.(block(), true);
    return { start: block, blocks: [], bytes: 0, seconds: 0 };
  }

  #closeSegment(): Uint8Array {
    this.#addEditedData();
    this.#closeBlock();
    const block = this.#endBlock();
    this.#options.write?.(block, false);
    return block;
  }

  #endBlock(): Uint8Array<ArrayBuffer> {
    const end: End = { hash: this.#world.hash() };
    return writeBlock(BlockKind.end, this.#blockNumber, this.#scratch.write(end).take());
  }
}

/** Records all that happens to `world` from now on. It changes nothing in the world, and takes none of its events. */
export function record(world: World, options: RecordOptions = {}): Recorder {
  return new WorldRecorder(world, options);
}
