/** Keeps each mesh that has been built, by a digest of all that went into it. Losing the cache only costs time. */
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { COMPILER_ID } from '../../content/compiler-id.generated.js';
import type { Built } from '../../navmesh/build.js';

/** A designer who saves a level all day must not fill the disk. Those used longest ago go first. */
const MOST_KEPT = 32;
const ENTRY = /^[\da-f]{64}\.mesh$/;

const digestOf = (...parts: (string | Uint8Array)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');

function cacheFolder(): string {
  const { MOBWRIGHT_CACHE, XDG_CACHE_HOME } = process.env;
  return join(MOBWRIGHT_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'mobwright'), 'meshes');
}

function read(path: string): Built | undefined {
  try {
    const [digest, text] = readFileSync(path, 'utf8').split('\n');
    if (digest !== digestOf(text)) return undefined;
    utimesSync(path, new Date(), new Date());
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function write(folder: string, name: string, built: Built): void {
  const text = JSON.stringify(built);
  const temporary = join(folder, `${randomUUID()}.tmp`);
  mkdirSync(folder, { recursive: true });
  // Another process may be reading it, so it appears whole or not at all.
  writeFileSync(temporary, `${digestOf(text)}\n${text}`);
  renameSync(temporary, join(folder, name));
  const entries = readdirSync(folder)
    .filter((entry) => ENTRY.test(entry))
    .map((entry) => ({ path: join(folder, entry), usedAt: statSync(join(folder, entry)).mtimeMs }))
    .sort((a, b) => b.usedAt - a.usedAt);
  for (const { path } of entries.slice(MOST_KEPT)) rmSync(path, { force: true });
}

/** Returns the cached mesh of these triangles and options, or else builds it. */
export async function cachedBuild(corners: Float64Array, options: object, build: () => Promise<Built>): Promise<Built> {
  const folder = cacheFolder();
  const name = `${digestOf(COMPILER_ID, JSON.stringify(options), new Uint8Array(corners.buffer))}.mesh`;
  const known = read(join(folder, name));
  if (known) return known;
  const built = await build();
  try {
    write(folder, name, built);
    return built;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const note = `could not cache its mesh in ${folder} (${code}); MOBWRIGHT_CACHE may name another folder`;
    return { ...built, notes: [...built.notes, note] };
  }
}
