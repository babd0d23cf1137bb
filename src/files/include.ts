/** Follows `include` lists, and gives every file's fragment in the order in which they merge. */

import { realpathSync } from 'node:fs';
import { isMapping } from '../content/mapping.js';
import { expected, formatPath, PackError, type Path, type Problem, type Report } from '../content/problems.js';
import { readValue } from '../content/read.js';
import { LIMITS } from '../sim/pack/limits.js';
import { fileError, gather, TOO_DEEP, tooManyResidents } from './faults.js';
import { packFormat } from './formats.js';
import { idleOptions, type Job, plan, run } from './import-files.js';
import { importOptionFields, includeEntry } from './import-options.js';
import type { ImportOptions } from './importer.js';
import { beside, type InputFile, type InputReader } from './input.js';
import type { Part } from './merge.js';
import { readYaml, type YamlDocument } from './yaml-document.js';
import { checkYamlSize } from './yaml-size.js';

const MOST_INCLUDED = 1000;

/** The message about an encoding already names both ways to give it. */
const OPTIONS = Object.keys(importOptionFields).filter((name) => name !== 'encoding');
/** Importers name the flags of `mobwright import`, which an entry writes without dashes. Quoted text is the user's. */
const FLAG = new RegExp(`"(?:[^"\\\\]|\\\\.)*"|(?<= )--(${OPTIONS.join('|')})\\b`, 'g');
const forEntry = (words: string): string => words.replace(FLAG, (all, name) => (name ? `the option ${name}` : all));

export class Includes {
  readonly parts: Part[] = [];
  readonly problems: Problem[] = [];
  /** False once a file's fragment is missing from `parts`. */
  complete = true;
  readonly #reader: InputReader;
  /** Each file with its options. One that is reached again is passed over, so that its spawns are not doubled. */
  readonly #seen = new Set<string>();
  /** How many residents each long pack file has at least, by its real path. They are added up before any is parsed. */
  readonly #residents = new Map<string, number>();
  #entries = 0;

  constructor(reader: InputReader) {
    this.#reader = reader;
  }

  /** Adds what a pack file includes, and then the file itself. `chain` holds those that led to it. */
  async add(file: InputFile, document: YamlDocument, chain: readonly InputFile[] = []): Promise<void> {
    const { value, locate, problems } = document;
    for (const problem of problems) this.problems.push(problem);
    const report: Report = (message, path = [], onKey) => {
      this.problems.push({ path: formatPath(path), message, ...locate({ path, message, onKey }) });
      this.complete = false;
      return null;
    };
    if (!isMapping(value)) return void report(expected('a mapping of fields', value));
    const { include, ...fragment } = value;
    const through = [...chain, file];
    const listed = Array.isArray(include);
    const jobs: Job[] = [];
    for (const [index, entry] of (listed ? include : include == null ? [] : [include]).entries()) {
      const at = listed ? ['include', index] : ['include'];
      if (++this.#entries <= MOST_INCLUDED) await this.#plan(jobs, entry, through, at, report);
      else if (this.#entries === MOST_INCLUDED + 1) report(`is one too many; the limit is ${MOST_INCLUDED} in all`, at);
    }
    for (const job of jobs) {
      const done = await gather(this.problems, async () => {
        await this.#read(job, through);
        return true;
      });
      if (!done) this.complete = false;
    }
    this.parts.push({ fragment, locate });
  }

  async #plan(jobs: Job[], entry: unknown, chain: readonly InputFile[], at: Path, report: Report): Promise<void> {
    const before = this.problems.length;
    const long = isMapping(entry);
    const read = long
      ? readValue(includeEntry, entry, report, at)
      : { file: readValue(includeEntry.fields.file, entry, report, at) };
    if (this.problems.length > before) return;
    const { file: path, ...options } = read as ImportOptions & { file: string };
    const refuse = (message: string): void => void report(message, long ? [...at, 'file'] : at);

    const faults: Problem[] = [];
    const name = beside(chain[chain.length - 1].name, path.replaceAll('\\', '/'));
    const file = await gather(faults, () => this.#reader.open(name, options.encoding));
    if (!file) return refuse(`${name}: ${faults[0].message}`);
    const real = realpathSync(name);
    const start = chain.findIndex((link) => realpathSync(link.name) === real);
    if (start >= 0) {
      const cycle = [...chain.slice(start), file].map((link) => link.name).join(' → ');
      return refuse(`is cyclic, since the file includes itself (${cycle}); remove this entry`);
    }
    if (chain.length >= LIMITS.nesting) return refuse(`is ${TOO_DEEP}`);

    const job = await gather(this.problems, () => plan(jobs, file, options));
    if (!job) {
      this.complete = false;
      return;
    }
    for (const idle of idleOptions(options, [job])) report(`does not apply to ${job.format.name}`, [...at, idle], true);
    if (job.format !== packFormat || this.#residents.has(real)) return;
    // The file's own problems are told when it is read.
    this.#residents.set(real, (await gather([], () => checkYamlSize(file.text()))) ?? 0);
    const residents = [...this.#residents.values()].reduce((sum, count) => sum + count);
    if (residents > LIMITS.enemies) throw fileError(chain[0].name, tooManyResidents(residents));
  }

  async #read(job: Job, chain: readonly InputFile[]): Promise<void> {
    const [file] = job.files;
    const identity = JSON.stringify([job.files.map(({ name }) => realpathSync(name)), job.options]);
    if (this.#seen.has(identity)) return;
    this.#seen.add(identity);
    if (job.format === packFormat) return this.add(file, readYaml(file.text(), file.name), chain);
    const imported = await run(job, this.#reader).catch((error) => {
      if (!(error instanceof PackError)) throw error;
      throw new PackError(error.problems.map((problem) => ({ ...problem, message: forEntry(problem.message) })));
    });
    this.parts.push(imported);
    for (const note of imported.notes) this.#reader.notes.push(forEntry(note));
  }
}
