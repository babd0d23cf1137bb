import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
// Node 20's own decoder misreads Windows-1252.
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { PackError } from '../content/problems.js';
import { LIMITS } from '../sim/pack/limits.js';
import { fileError, tooLarge } from './errors.js';

const READ_ERRORS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file',
  ENOTDIR: 'no such file',
  EACCES: 'permission to read it is denied',
};

/** Turns the failure of an operation on a file into a problem that names the file. */
export function accessError(file: string, error: unknown): PackError {
  if (error instanceof PackError) return new PackError(error.problems.map((problem) => ({ file, ...problem })));
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  return fileError(file, READ_ERRORS[code] ?? `cannot be loaded: ${error}`, error);
}

/** True if opening a file failed because it is not there. */
export function isMissing(error: unknown): boolean {
  const cause = error instanceof PackError ? (error.cause as NodeJS.ErrnoException | undefined) : undefined;
  return cause?.code === 'ENOENT' || cause?.code === 'ENOTDIR';
}

const WRITE_ERRORS: Readonly<Record<string, string>> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'a file stands where its folder should be',
  EISDIR: 'it is a folder',
  EEXIST: 'it is there already',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

export function writeError(file: string, error: NodeJS.ErrnoException): PackError {
  return fileError(file, `cannot be written: ${WRITE_ERRORS[error.code ?? ''] ?? error.message}`, error);
}

export interface InputFile {
  /** The path, as messages give it. */
  readonly name: string;
  readonly bytes: Buffer;
  /**
   * The bytes as text, without a byte order mark.
   * @throws PackError if they are not in the file's encoding.
   */
  text(): string;
}

/** The path of a file that another one names. */
export function beside(file: string, path: string): string {
  return isAbsolute(path) ? path : join(dirname(file), path);
}

/** Opens every file that goes into a pack, and remembers which they were. */
export class InputReader {
  /**
   * Notes on what was used and left out of included files. They are kept after a failed load, since they may explain
   * its errors.
   */
  readonly notes: string[] = [];
  /** Hears how far a long job on a file has got, such as building its navigation mesh. It starts at 0. */
  onProgress?: (done: number, total: number, file: string) => void;
  readonly #opened = new Map<string, InputFile>();
  readonly #onOpen?: (path: string) => void;

  /**
   * `onOpen` is called before each file is read. It is called for missing files too, so that a watcher can wait for
   * them to appear.
   */
  constructor(onOpen?: (path: string) => void) {
    this.#onOpen = onOpen;
  }

  /** @throws PackError if the file is missing, unreadable or beyond the size limit. */
  open(name: string, encoding?: string): InputFile {
    this.#onOpen?.(resolve(name));
    let bytes: Buffer;
    try {
      const stats = statSync(name);
      if (!stats.isFile())
        throw fileError(name, stats.isDirectory() ? 'is a folder, not a file' : 'is not a regular file');
      if (stats.size > LIMITS.fileBytes) throw tooLarge(name);
      bytes = this.#opened.get(name)?.bytes ?? readFileSync(name);
    } catch (error) {
      throw accessError(name, error);
    }
    let text: string | undefined;
    const file = { name, bytes, text: () => (text ??= decode(name, bytes, encoding)) };
    this.#opened.set(name, file);
    return file;
  }

  /** The text of a file that has been opened, if it has any. */
  textOf(name: string): string | undefined {
    try {
      return this.#opened.get(name)?.text();
    } catch {
      return undefined;
    }
  }

  /** Opens a file that `file` names, such as a tileset, by a path relative to it. It throws as `open` does. */
  companion(file: InputFile, path: string): InputFile {
    return this.open(beside(file.name, path));
  }
}

/**
 * One `--encoding` covers all the files of a command, so it counts only for those that are not UTF-8. UTF-16 and
 * ISO-2022-JP can be valid UTF-8 too, but no real text has their zero and escape bytes.
 */
function decode(name: string, bytes: Buffer, stated = 'UTF-8'): string {
  const encoding = isUtf8(bytes) && !bytes.includes(0) && !bytes.includes(0x1b) ? 'UTF-8' : stated;
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    const advice =
      'save it as UTF-8 or, to import or include it, name its encoding (--encoding, or encoding: in its entry)';
    throw fileError(name, `is not ${encoding} text; ${advice}`, error);
  }
}
