/** Saves the result of `import` or `compile` without losing anything that a person wrote. */
import { createHash } from 'node:crypto';
import { constants, copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { writeError } from './input.js';

/** The first line of each format that can hold a comment. */
const MARKS = {
  yaml: (sum: string) =>
    `# Written by mobwright import, checksum ${sum}. Importing again keeps a copy if it is edited.\n`,
  module: (sum: string) =>
    `// Written by mobwright compile, checksum ${sum}. Compiling again keeps a copy if it is edited.\n`,
  json: () => '',
};

type OutputFormat = keyof typeof MARKS;

const marked = (text: string, format: OutputFormat): string =>
  MARKS[format](createHash('sha256').update(text).digest('hex').slice(0, 16)) + text;

function isUnedited(existing: string): boolean {
  const rest = existing.slice(existing.indexOf('\n') + 1);
  return existing === marked(rest, 'yaml') || existing === marked(rest, 'module');
}

/**
 * Writes the text, after copying aside anything else that the file holds. Returns the name of that copy, if any.
 * YAML and modules get a checksum in their first line, by which a later run knows that there is nothing to keep.
 */
export function saveGenerated(file: string, text: string, format: OutputFormat): string | undefined {
  try {
    // Git may have changed the line ends.
    const existing = statSync(file, { throwIfNoEntry: false })?.isFile()
      ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n')
      : '';
    let backup: string | undefined;
    if (existing !== '' && existing !== text && !isUnedited(existing)) {
      let number = 1;
      while (existsSync(`${file}.${number}.bak`)) number++;
      backup = `${file}.${number}.bak`;
      copyFileSync(file, backup, constants.COPYFILE_EXCL);
    }
    writeFileSync(file, marked(text, format));
    return backup;
  } catch (error) {
    throw writeError(file, error as NodeJS.ErrnoException);
  }
}
