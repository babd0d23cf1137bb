import { ArgumentError, type Command, type Pack, type PlayerId, type World } from '../../index.js';
import { checkKeys } from '../../sim/commands/checks.js';
import { type Probe, probe } from '../../sim/probe.js';
import { entryOf, plainCopy } from './arguments.js';
import { storePack } from './code.js';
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
  /** Ends the recording. `bytes` still gives it. */
  stop(): void;
}

/** A stretch of play that opens with a snapshot, so that all before it can be dropped. */
interface Reel {
  /** Compresses when called: most snapshots of a game that keeps its last minutes are never asked for. */
  start: () => Uint8Array<ArrayBuffer>;
  blocks: Uint8Array[];
  bytes: number;
  seconds: number;
}

/** Before compression. Small enough to compress within a frame, and as much as DEFLATE looks back over. */
const BLOCK_BYTES = 32 * 1024;
/** The most play that a crash can take from a recording that is being written. */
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
  readonly #world: World;
  readonly #probe: Probe;
  readonly #options: ReturnType<typeof readOptions>;
  readonly #untap: () => void;
  readonly #entries = new ValueWriter();
  /** Each player's `data` as last recorded, in bytes. */
  #playerData = new Map<PlayerId, Uint8Array>();
  readonly #scratch = new ValueWriter();
  #pack: Pack;
  #earlier: Reel | undefined;
  #reel: Reel;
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
    this.#reel = this.#openReel();
    this.#untap = this.#probe.tap((command) => {
      try {
        this.#add(command);
      } catch (error) {
        this.#fail(error);
      }
    });
  }

  bytes(): Uint8Array<ArrayBuffer> {
    if (this.#options.write) throw new ArgumentError('bytes: the recording has gone to `write`, and none is kept');
    if (!this.#ending) {
      this.#addEditedData();
      this.#closeBlock();
    }
    const { start } = this.#earlier ?? this.#reel;
    const blocks = [...(this.#earlier?.blocks ?? []), ...this.#reel.blocks];
    return joinBytes([start(), ...blocks, this.#ending ?? this.#endBlock()]);
  }

  stop(): void {
    if (this.#ending) return;
    this.#untap();
    try {
      this.#ending = this.#closeReel();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#untap();
    this.#ending = new Uint8Array();
    this.#options.onError(error);
  }

  #add(command: Command): void {
    if (command.call === 'step') this.#addStep(command.args[0]);
    else if (command.call === 'restore') this.#addRestore(command.args[0]);
    else this.#entries.write(entryOf(command));
    // These give a player other data, which the next step then records again if it must.
    if (command.call === 'addPlayer') this.#playerData.delete(command.args[0].id);
    if (command.call === 'updatePlayer' && command.args[1].data) this.#playerData.delete(command.args[0]);

    const { write, keepSeconds, maxBytes } = this.#options;
    if (this.#entries.length >= BLOCK_BYTES || (write && this.#unwrittenSeconds >= WRITE_SECONDS)) this.#closeBlock();
    if (this.#reel.seconds >= keepSeconds || this.#reel.bytes >= maxBytes / 2) {
      this.#closeReel();
      this.#earlier = this.#reel;
      this.#reel = this.#openReel();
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
    this.#reel.seconds += dt;
    this.#unwrittenSeconds += dt;
  }

  /** A game may write to a player's `data` with no command, and both its `damageFormula` and the hash read the change. */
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
    this.#reel.bytes += block.length;
    if (this.#options.write) this.#options.write(block, false);
    else this.#reel.blocks.push(block);
  }

  #openReel(): Reel {
    const start: Start = {
      pack: storePack(this.#pack),
      snapshot: this.#probe.snapshot(plainCopy),
      tick: this.#world.tick,
      hash: this.#world.hash(),
      damageFormula: this.#probe.hasDamageFormula,
    };
    const number = this.#blockNumber;
    const block = () => writeBlock(BlockKind.start, number, new ValueWriter().write(start).take());
    this.#playerData.clear();
    this.#options.write?.(block(), true);
    return { start: block, blocks: [], bytes: 0, seconds: 0 };
  }

  #closeReel(): Uint8Array {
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
