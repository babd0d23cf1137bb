/**
 * The files that a long command writes when it ends. They are checked when it starts, so that no work is lost to a bad
 * path.
 */
import { accessSync, constants, existsSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { writeError } from '../files/input.js';

/**
 * Returns a key that is equal for all paths to one file, such as a link or, where the disk ignores case, another
 * spelling.
 */
function identityOf(path: string): string {
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev} ${ino}`;
}

export class OutputFile {
  readonly #identity: string;

  /** Leaves the disk as it was. @throws PackError if the file cannot be written. */
  constructor(readonly path: string) {
    this.#identity = this.#attempt(() => {
      if (existsSync(path)) {
        if (statSync(path).isDirectory()) throw Object.assign(new Error('EISDIR'), { code: 'EISDIR' });
        accessSync(path, constants.W_OK);
        return identityOf(path);
      }
      writeFileSync(path, '', { flag: 'a' });
      const made = realpathSync(path);
      rmSync(made);
      return made;
    });
  }

  /** True if writing this file would replace the other. */
  is(other: OutputFile | string): boolean {
    if (other instanceof OutputFile) return this.#identity === other.#identity;
    return existsSync(other) && this.#identity === identityOf(other);
  }

  write(content: string | Uint8Array): void {
    this.#attempt(() => writeFileSync(this.path, content));
  }

  #attempt<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw writeError(this.path, error as NodeJS.ErrnoException);
    }
  }
}
