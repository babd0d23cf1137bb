/** Saves the result of an import without losing anything that a person wrote. */
import { createHash } from 'node:crypto';
import { constants, copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { PackError } from '../content/problems.js';
import { fileError, writeFault } from './input.js';

const MARK = /^# Written by mobwright import.*\n/;

const checksum = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);
const markOf = (yaml: string): string =>
  `# Written by mobwright import, checksum ${checksum(yaml)}. Importing again replaces it, unless it is edited.\n`;

/** Writes `text`, once `protect` has seen what the file holds, if that is anything else. */
function save(file: string, text: string, protect: (held: string) => void): void {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    // Git may have changed the line ends.
    const held = stats?.isFile() ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : '';
    if (held !== '' && held !== text) protect(held);
    writeFileSync(file, text);
  } catch (error) {
    throw error instanceof PackError ? error : writeFault(file, error as NodeJS.ErrnoException);
  }
}

/**
 * The first line holds a checksum of the rest, by which a later import knows that nobody has edited it.
 * @throws PackError if the file is there and is no such output.
 */
export function saveYaml(file: string, yaml: string): void {
  save(file, markOf(yaml) + yaml, (held) => {
    const rest = held.replace(MARK, '');
    if (held === markOf(rest) + rest || held === yaml) return;
    const fault = MARK.test(held) ? 'has been edited since it was imported' : 'already exists';
    throw fileError(file, `${fault}, and was left as it is; choose another name, or delete it first`);
  });
}

/** JSON has no place for a checksum, so what the file held is always kept. Gives the name of that copy, if any. */
export function saveJson(file: string, json: string): string | undefined {
  let backup: string | undefined;
  save(file, json, () => {
    let number = 1;
    while (existsSync(`${file}.${number}.bak`)) number++;
    backup = `${file}.${number}.bak`;
    copyFileSync(file, backup, constants.COPYFILE_EXCL);
  });
  return backup;
}
