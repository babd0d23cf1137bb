/** The pack's file, as the workbench reads, checks and saves it. */
import { randomUUID } from 'node:crypto';
import { accessSync, chmodSync, constants, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PackError, type Problem } from '../content/problems.js';
import { fileError } from '../files/errors.js';
import { type InputFile, InputReader, writeError } from '../files/input.js';
import { loadFile, warningsOf } from '../files/load.js';
import { isModule } from '../files/module-name.js';

/** What the page shows of a check. A problem has a `file` only if it lies in an included one. */
interface Verdict {
  errors: Problem[];
  warnings: Problem[];
  /** The pack's `source` as JSON, if there are no errors. */
  source?: string;
}

export const MOST_MEGABYTES = 16;
const MOST_ERRORS = 100;
const MOST_WARNINGS_OF_A_KIND = 20;
const BYTE_ORDER_MARK = '\uFEFF';

/** Reads files as they are, except for one whose text is given. */
class EditedReader extends InputReader {
  constructor(
    private readonly path: string,
    private readonly edited: string,
  ) {
    super();
  }

  override open(name: string, encoding?: string): InputFile {
    if (name !== this.path) return super.open(name, encoding);
    return { name, bytes: Buffer.from(this.edited), text: () => this.edited };
  }
}

export class DesignFile {
  readonly path: string;

  /** `given` is a file, or a folder with a `pack.yaml`. It may have mistakes in it. @throws PackError if it cannot be edited. */
  constructor(given: string) {
    this.path = resolve(statSync(given, { throwIfNoEntry: false })?.isDirectory() ? join(given, 'pack.yaml') : given);
    if (isModule(this.path)) throw fileError(given, 'is code, and the workbench edits only YAML and JSON');
    this.read();
  }

  /** The text, with every line ending in a line feed. */
  read(): string {
    return this.#open().text().replace(/\r\n?/g, '\n');
  }

  /** Saves a text with the file's own line ends, byte order mark and permissions. A failure leaves the file whole. */
  write(text: string): void {
    const old = this.#open().bytes.toString();
    const mark = old.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
    // The link's target is replaced, not the link.
    const target = realpathSync(this.path);
    const temporary = `${target}.${randomUUID()}.tmp`;
    try {
      accessSync(target, constants.W_OK);
      writeFileSync(temporary, mark + (old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text), { flush: true });
      chmodSync(temporary, statSync(target).mode);
      renameSync(temporary, target);
    } catch (error) {
      rmSync(temporary, { force: true });
      throw writeError(this.path, error as NodeJS.ErrnoException);
    }
  }

  /** Checks a text as if it were saved, with all that it includes. */
  async check(text: string): Promise<Verdict> {
    const place = (problem: Problem): Problem =>
      problem.file === this.path ? { ...problem, file: undefined } : problem;
    try {
      const loaded = await loadFile(this.path, {}, new EditedReader(this.path, text));
      const warnings = warningsOf(loaded, MOST_WARNINGS_OF_A_KIND).flatMap(({ first }) => first);
      return { errors: [], warnings: warnings.map(place), source: JSON.stringify(loaded.pack.source) };
    } catch (error) {
      if (!(error instanceof PackError)) throw error;
      return { errors: error.problems.slice(0, MOST_ERRORS).map(place), warnings: [] };
    }
  }

  #open(): InputFile {
    const file = new InputReader().open(this.path);
    if (file.bytes.length <= MOST_MEGABYTES * 1024 * 1024) return file;
    throw fileError(
      this.path,
      `is larger than the ${MOST_MEGABYTES} MB that the workbench edits; move parts under include:`,
    );
  }
}
