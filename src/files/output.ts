/** Saves the result of an import without losing anything that a person wrote. */
import { createHash } from 'node:crypto';
import { constants, copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { writeFault } from './input.js';

const MARK = /^# Written by mobwright import.*\n/;

const checksum = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);
const markOf = (yaml: string): string =>
  `# Written by mobwright import, checksum ${checksum(yaml)}. Importing again keeps a copy if it is edited.\n`;

function isUnedited(held: string): boolean {
  const rest = held.replace(MARK, '');
  return held === markOf(rest) + rest;
}

/**
 * Writes the text, after copying aside anything else that the file holds. Gives the name of that copy, if any.
 * YAML gets a checksum in its first line, by which a later import knows that there is nothing to keep.
 */
export function saveImported(file: string, text: string, format: 'yaml' | 'json'): string | undefined {
  try {
    // Git may have changed the line ends.
    const held = statSync(file, { throwIfNoEntry: false })?.isFile()
      ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n')
      : '';
    let backup: string | undefined;
    if (held !== '' && held !== text && !isUnedited(held)) {
      let number = 1;
      while (existsSync(`${file}.${number}.bak`)) number++;
      backup = `${file}.${number}.bak`;
      copyFileSync(file, backup, constants.COPYFILE_EXCL);
    }
    writeFileSync(file, format === 'yaml' ? markOf(text) + text : text);
    return backup;
  } catch (error) {
    throw writeFault(file, error as NodeJS.ErrnoException);
  }
}
