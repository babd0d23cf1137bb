import { ArgumentError } from '../../index.js';
import type { CodeName, NeededCode, StoredPack } from './code.js';
import { type Block, BlockKind, inflateBlock, readBlocks } from './container.js';
import { type End, type Entry, isRestore, isStep, type Start } from './entries.js';
import { damaged } from './error.js';
import { readValues } from './values.js';

/** A recording that has been checked from end to end. */
export interface Recording {
  /** The name of the pack that it starts with. */
  readonly pack: string;
  readonly firstTick: number;
  readonly lastTick: number;
  /** More than the ticks between those two, if the game rolled back. */
  readonly steps: number;
  readonly seconds: number;
  /** False if it was cut short, as by a crash, or is still being written. It plays as far as it goes. */
  readonly complete: boolean;
  /** The code that `replay` must be given. */
  readonly needs: NeededCode;
  /** @internal */
  readonly contents: { start: Start; blocks: readonly Block[]; end: End | undefined };
}

/** A recording's bytes, or what `openRecording` made of them. */
export type RecordingSource = Recording | Uint8Array | ArrayBuffer;

export const entriesOf = (block: Block): Entry[] => readValues(inflateBlock(block)) as Entry[];

function assertValid(holds: boolean): void {
  if (!holds) throw new RangeError('not as a recorder writes it');
}

/** Each name once, with the last version that it had. */
function distinct(code: readonly CodeName[]): CodeName[] {
  assertValid(code.every(({ name, version }) => typeof name === 'string' && typeof version === 'number'));
  return [...new Map(code.map(({ name, version }) => [name, { name, version }])).values()];
}

/** Decodes every block once, to validate it and count its steps. Only the compressed blocks are kept. */
function scanBlocks([first, ...rest]: Block[]): Recording {
  const start = readValues(inflateBlock(first))[0] as Start;
  const last = rest.at(-1);
  const end = last?.kind === BlockKind.end ? (readValues(inflateBlock(last))[0] as End) : undefined;
  const blocks = end ? rest.slice(0, -1) : rest;
  const packs: StoredPack[] = [start.pack];
  assertValid(typeof start.pack.source.name === 'string');
  let [tick, steps, seconds] = [start.tick, 0, 0];
  for (const block of blocks) {
    assertValid(block.kind === BlockKind.commands);
    for (const entry of entriesOf(block)) {
      assertValid(Array.isArray(entry) && typeof entry[0] === 'string');
      if (isStep(entry)) {
        tick++;
        steps++;
        seconds += entry[1];
      } else if (entry[0] === 'skip') tick++;
      else if (isRestore(entry)) {
        tick = entry[2];
        if (entry[3]) packs.push(entry[3]);
      }
    }
  }
  assertValid([start.tick, tick, seconds].every(Number.isFinite));
  return {
    pack: start.pack.source.name,
    firstTick: start.tick,
    lastTick: tick,
    steps,
    seconds,
    complete: end !== undefined,
    needs: {
      behaviors: distinct(packs.flatMap((pack) => pack.behaviors)),
      effects: distinct(packs.flatMap((pack) => pack.effects ?? [])),
      systems: distinct(start.systems ?? []),
      damageFormula: start.damageFormula === true,
    },
    contents: { start, blocks, end },
  };
}

/**
 * Checks a recording and says what it holds, without playing it. It reads from `bytes` later: leave them as they are.
 * @throws RecordingError if the bytes are damaged, from a newer release, or no recording.
 */
export function openRecording(bytes: Uint8Array | ArrayBuffer): Recording {
  if (typeof bytes?.byteLength !== 'number')
    throw new ArgumentError('a recording must be a Uint8Array or an ArrayBuffer');
  const blocks = readBlocks(
    ArrayBuffer.isView(bytes)
      ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
      : new Uint8Array(bytes),
  );
  try {
    return scanBlocks(blocks);
  } catch {
    throw damaged('its contents cannot be read');
  }
}

export function asRecording(source: RecordingSource): Recording {
  return (source as Recording)?.contents ? (source as Recording) : openRecording(source as Uint8Array);
}
