import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { PackError } from 'mobwright';
import { loadPack } from 'mobwright/node';
import { onTestFinished } from 'vitest';

export const HEAD = 'format: 1\nname: test\n';

export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'mobwright-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The files of a pack that includes one sheet, whose name says nothing about its format. */
export const withSheet = (sheet, rest = '') => ({ 'pack.yaml': `${HEAD}include: [sheet]\n${rest}`, sheet });

export const sourceOf = async (files) => (await loadPack(folderWith(files))).source;

/** The lines of the error that loading gives, with paths relative to the pack. */
export async function refusalOf(files) {
  const folder = folderWith(files);
  const outcome = await loadPack(folder).catch((error) => error);
  if (!(outcome instanceof PackError)) throw outcome instanceof Error ? outcome : new Error('The pack was accepted.');
  return outcome.problems.map((problem) => new PackError([problem]).message.replaceAll(folder + sep, ''));
}
