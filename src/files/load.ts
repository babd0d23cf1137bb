import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { PackOptions } from '../content/define-pack.js';
import { isMapping } from '../content/mapping.js';
import { formatPath, PackError, type Problem, type Report } from '../content/problems.js';
import { readValue } from '../content/read.js';
import { lookup } from '../content/references.js';
import '../navmesh/link.js';
import { PACK } from '../sim/pack/fields/pack.js';
import { buildParsedPack, inReadingOrder } from './build.js';
import { fileError } from './errors.js';
import { READABLE } from './foreign.js';
import { accessError, type InputFile, InputReader, isMissing } from './input.js';
import { merge, overrideNotes, withInheritedData } from './merge.js';
import { isModule } from './module-name.js';
import { importPack } from './pack-module.js';
import { textSheet } from './sheets/formats.js';
import { type ParsedPack, warningsOf } from './warnings/index.js';
import { readYaml, type YamlDocument } from './yaml-document.js';

export interface LoadedPack extends ParsedPack {
  /** What was used and left out of the included files. */
  readonly notes: readonly string[];
}

export { warningsOf };

async function mergeIncluded(file: InputFile, document: YamlDocument, options: PackOptions, reader: InputReader) {
  const includes = new (await import('./include.js')).Includes(reader);
  await includes.add(file, document);
  const parts = await includes.finish();
  const merged = merge(parts);
  const { locate, dropsOnly = new Set<string>() } = merged;
  const fragment = withInheritedData(merged);
  reader.notes.push(...overrideNotes(parts));
  const problems: Problem[] = [...includes.problems];
  const report: Report = (message, path = [], onKey) => {
    problems.push({ path: formatPath(path), message, ...locate({ path, message, onKey }) });
    return null;
  };
  if (!includes.complete) {
    // A missing field or an unknown name may be defined in the file that failed, so only the values present are
    // checked.
    const sections = Object.fromEntries(Object.entries(fragment).filter(([, value]) => value !== null));
    readValue(PACK, sections, (why, path, onKey) => (why.startsWith('is required') ? null : report(why, path, onKey)));
    throw new PackError(inReadingOrder(problems));
  }
  let whole = fragment;
  if (dropsOnly.size > 0 && isMapping(fragment.enemies)) {
    // A misspelt name in a sheet of drops must not become a type of its own.
    const defined = Object.entries(fragment.enemies).filter(([id]) => !dropsOnly.has(id));
    const type = lookup('enemy type', new Set(defined.map(([id]) => id)), report);
    for (const id of dropsOnly) type(id, ['enemies', id]);
    whole = { ...fragment, enemies: Object.fromEntries(defined) };
  }
  const pack = buildParsedPack(whole, options, locate, problems);
  const player = (whole.player ?? {}) as { start?: unknown };
  const map = parts.slice(0, -1).findLast(({ fragment }) => fragment.grid ?? fragment.bounds);
  const start = map && !player.start && (await import('./maps/start.js')).betterStart(pack, map.start);
  const found = { locate, notes: reader.notes, written: whole, slips: includes.slips };
  if (!start) return { pack, ...found };
  const { x, y, why } = start;
  reader.notes.push(`${file.name}: players start at (${x}, ${y}), ${why}; choose with player.start`);
  const started = { ...whole, player: { ...player, start: { x, y } } };
  return { pack: buildParsedPack(started, options, locate, problems), ...found };
}

/** The error for a sheet, map or database that was given in place of a pack, if it is one. */
async function mistakenForPack(file: InputFile): Promise<PackError | undefined> {
  const { formatOf, packFormat } = await import('./formats.js');
  const format = formatOf(file);
  if (format.refusal) return format.refusal(file);
  if (format === packFormat) return;
  // The last format (CSV) accepts any text, so it counts only if the file's extension agrees.
  if (format === textSheet && !/\.[ct]sv$/i.test(file.name)) {
    const hasSection = new RegExp(`^\\W*(${Object.keys(PACK.fields).join('|')})["']?:`, 'm').test(file.text());
    return hasSection ? undefined : fileError(file.name, `is no pack; ${READABLE}`);
  }
  const advice = 'list it under include: in a pack, or convert it with mobwright import';
  return fileError(file.name, `is ${format.name}, not a pack; ${advice}`);
}

function openInFolder(folder: string, reader: InputReader): InputFile {
  const name = join(folder, 'pack.yaml');
  try {
    return reader.open(name);
  } catch (error) {
    if (!isMissing(error)) throw error;
    const advice = 'if the pack has another name, give that file; or write one with mobwright init';
    throw fileError(name, `no such file; ${advice}`, (error as Error).cause);
  }
}

/**
 * Like `loadPack`, but also returns the positions and notes that the command line shows. Every file is opened through
 * `reader`.
 */
export async function loadFile(path: string, options: PackOptions, reader = new InputReader()): Promise<LoadedPack> {
  let isFolder: boolean;
  try {
    isFolder = statSync(path).isDirectory();
  } catch (error) {
    throw accessError(path, error);
  }
  const file = isFolder ? openInFolder(path, reader) : reader.open(path);
  if (isModule(file.name)) return { pack: await importPack(file.name), locate: () => ({ file: path }), notes: [] };
  try {
    const document = readYaml(file.text(), file.name);
    const { value, locate, problems, slips } = document;
    if (isMapping(value) && 'include' in value) return await mergeIncluded(file, document, options, reader);
    return { pack: buildParsedPack(value, options, locate, problems), locate, notes: [], written: value, slips };
  } catch (error) {
    throw (error instanceof PackError && (await mistakenForPack(file))) || error;
  }
}
