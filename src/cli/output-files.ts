/** The files that a long command writes at its end. Their faults are found at its start. */
import { accessSync, constants, existsSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { writeFault } from '../files/input.js';

/** The same for every name of a file: through a link, or in another case where the disk ignores it. */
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
      throw writeFault(this.path, error as NodeJS.ErrnoException);
    }
  }
}
