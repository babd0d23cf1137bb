/** Follows `include` lists, and gives every file's fragment in the order in which they merge. */

import { realpathSync } from 'node:fs';
import { isMapping } from '../content/mapping.js';
import { expected, formatPath, type Path, type Problem, type Report } from '../content/problems.js';
import { readValue } from '../content/read.js';
import { LIMITS } from '../sim/pack/limits.js';
import { collectProblems, fileError, TOO_DEEP, tooManyResidents } from './errors.js';
import { packFormat } from './formats.js';
import { type Job, type Pending, plan, runJobs, unusedOptions } from './import-files.js';
import { importOptionFields, includeEntry } from './import-options.js';
import type { ImportOptions } from './importer.js';
import { beside, type InputFile, type InputReader } from './input.js';
import type { Part } from './merge.js';
import { readYaml, type YamlDocument } from './yaml-document.js';
import { checkYamlSize } from './yaml-size.js';

const MAX_INCLUDED = 1000;

/** The options that messages need translating for. The message about `encoding` already gives both spellings. */
const OPTIONS = Object.keys(importOptionFields).filter((name) => name !== 'encoding');
/**
 * Matches an option such as `--layer` in an importer's message, since an `include` entry spells it without dashes. It
 * also matches quoted text, which is the user's own and must be left alone.
 */
const FLAG = new RegExp(`"(?:[^"\\\\]|\\\\.)*"|(?<= )--(${OPTIONS.join('|')}|column)\\b`, 'g');
const forEntry = (words: string): string =>
  words.replace(FLAG, (all, name) => (name ? `the option ${name === 'column' ? 'columns' : name}` : all));

export class Includes {
  readonly problems: Problem[] = [];
  readonly slips: Problem[] = [];
  /** False once a file's fragment is missing. */
  complete = true;
  readonly #reader: InputReader;
  readonly #pending: Pending<Part>[] = [];
  /**
   * The files already read, each with its options. A file that is included twice is read once, so that its spawns are
   * not doubled.
   */
  readonly #seen = new Set<string>();
  /**
   * A lower bound on the residents in each long pack file, by its real path. The total is checked before any of them is
   * parsed.
   */
  readonly #residents = new Map<string, number>();
  #entries = 0;

  constructor(reader: InputReader) {
    this.#reader = reader;
  }

  /**
   * Adds the files that a pack file includes, and then the file itself. `chain` is the files through which it was
   * included.
   */
  async add(file: InputFile, document: YamlDocument, chain: readonly InputFile[] = []): Promise<void> {
    const { value, locate, problems, slips } = document;
    for (const slip of slips) this.slips.push(slip);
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
      if (++this.#entries <= MAX_INCLUDED) await this.#plan(jobs, entry, through, at, report);
      else if (this.#entries === MAX_INCLUDED + 1) report(`is one too many; the limit is ${MAX_INCLUDED} in all`, at);
    }
    for (const job of jobs) {
      const done = await collectProblems(this.problems, async () => {
        await this.#read(job, through);
        return true;
      });
      if (!done) this.complete = false;
    }
    this.#pending.push({ fragment, locate });
  }

  /** Imports the files that had to wait for the others. Returns every part, in the order of merging. */
  finish(): Promise<Part[]> {
    return this.#run(this.#pending);
  }

  async #run(list: readonly Pending<Part>[]): Promise<Part[]> {
    const problems: Problem[] = [];
    const parts = await runJobs(list, this.#reader, problems);
    if (problems.length > 0) this.complete = false;
    for (const problem of problems) this.problems.push({ ...problem, message: forEntry(problem.message) });
    return parts.map((part) => {
      if (!('notes' in part)) return part;
      const { notes, ...rest } = part;
      for (const note of notes) this.#reader.notes.push(forEntry(note));
      return rest;
    });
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

    const openProblems: Problem[] = [];
    const name = beside(chain[chain.length - 1].name, path.replaceAll('\\', '/'));
    const file = await collectProblems(openProblems, () => this.#reader.open(name, options.encoding));
    if (!file) return refuse(`${name}: ${openProblems[0].message}`);
    const real = realpathSync(name);
    const start = chain.findIndex((link) => realpathSync(link.name) === real);
    if (start >= 0) {
      const cycle = [...chain.slice(start), file].map((link) => link.name).join(' → ');
      return refuse(`is cyclic, since the file includes itself (${cycle}); remove this entry`);
    }
    if (chain.length >= LIMITS.nesting) return refuse(`is ${TOO_DEEP}`);

    const job = await collectProblems(this.problems, () => plan(jobs, file, options));
    if (!job) {
      this.complete = false;
      return;
    }
    for (const unused of unusedOptions(options, [job]))
      report(`does not apply to ${job.format.name}`, [...at, unused], true);
    if (job.format !== packFormat || this.#residents.has(real)) return;
    // Problems are ignored here, since they are reported when the file is parsed.
    this.#residents.set(real, (await collectProblems([], () => checkYamlSize(file.text()))) ?? 0);
    const residents = [...this.#residents.values()].reduce((sum, count) => sum + count);
    if (residents > LIMITS.enemies) throw fileError(chain[0].name, tooManyResidents(residents));
  }

  async #read(job: Job, chain: readonly InputFile[]): Promise<void> {
    const [file] = job.files;
    const identity = JSON.stringify([job.files.map(({ name }) => realpathSync(name)), job.options]);
    if (this.#seen.has(identity)) return;
    this.#seen.add(identity);
    if (job.format === packFormat) return this.add(file, readYaml(file.text(), file.name), chain);
    this.#pending.push(...(job.format.stage ? [job] : await this.#run([job])));
  }
}
