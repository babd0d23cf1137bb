import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import type { InputReader } from '../files/input.js';
import type { LoadedPack } from '../files/load.js';
import type { Pack, PackOptions } from '../index.js';

export const PACK_HELP = 'a pack file, a folder with pack.yaml, or a built-in name';

/** For a flag that may be given many times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** The range leaves room to add a run's or a zone's index to the seed, and still have an exact whole number. */
export const readSeed = wholeNumber(-1e15, 1e15);

/** Seconds, from a duration written as in a pack. */
export async function readDuration(text: string, refuse: (why: string) => never): Promise<number> {
  const { readValue } = await import('../content/read.js');
  // A pack's bare number is seconds, but here everything is text.
  return readValue({ type: 'duration', positive: true }, /^[\d.]+$/.test(text) ? `${text}s` : text, refuse) as number;
}

/** Loads what a PACK argument names. The user's own `meadow/pack.yaml` comes before the built-in `meadow`. */
export async function loadNamed(name: string, reader?: InputReader, options: PackOptions = {}): Promise<LoadedPack> {
  if (!existsSync(join(name, 'pack.yaml')) && /^[\w-]*$/.test(name)) {
    const builtIn: Readonly<Record<string, Pack>> = await import('../packs/index.js');
    if (Object.hasOwn(builtIn, name)) return { pack: builtIn[name], locate: () => ({ file: name }), notes: [] };
    if (!existsSync(name)) {
      const { fileError } = await import('../files/errors.js');
      throw fileError(name, `no such file, folder or built-in pack (${Object.keys(builtIn).join(', ')})`);
    }
  }
  const { loadFile } = await import('../files/load.js');
  return loadFile(name || '.', options, reader);
}

/** Loads a pack, and says on standard error what was used and left out of the files that it includes. */
export async function openPack(name: string, reader?: InputReader, options: PackOptions = {}): Promise<Pack> {
  const { pack, notes } = await loadNamed(name, reader, options);
  const { printable } = await import('./diagnostics.js');
  for (const note of notes) console.error(printable(note));
  return pack;
}
