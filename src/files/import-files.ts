import { PackError, type Problem } from '../content/problems.js';
import { collectProblems } from './errors.js';
import { FORMATS, packFormat } from './formats.js';
import type { Format, Imported, ImportOptions } from './importer.js';
import type { InputFile, InputReader } from './input.js';
import { merge, overrideNotes } from './merge.js';

/** One call of an importer. */
export interface Job {
  readonly format: Format;
  readonly files: InputFile[];
  options: ImportOptions;
}

/**
 * Finds a file's format and adds a job for it. If the format reads all its files together, the file joins the existing
 * job.
 */
export function plan(jobs: Job[], file: InputFile, options: ImportOptions): Job {
  const format = FORMATS.find(({ recognises }) => recognises(file)) ?? packFormat;
  let job = format.together ? jobs.find((earlier) => earlier.format === format) : undefined;
  if (!job) {
    job = { format, files: [], options };
    jobs.push(job);
  }
  job.files.push(file);
  job.options = { ...job.options, ...options };
  return job;
}

export async function run({ format, files, options }: Job, reader: InputReader): Promise<Imported> {
  return (await format.load())(files, options, reader);
}

/** Returns the names of the options that none of the jobs uses. */
export function unusedOptions(options: ImportOptions, jobs: readonly Job[]): string[] {
  const used = new Set<string>(['encoding', ...jobs.flatMap(({ format }) => format.options)]);
  return Object.keys(options).filter((name) => !used.has(name));
}

/** Imports each file as the format that it holds, and merges the results in order. */
export async function importFiles(
  names: readonly string[],
  options: ImportOptions,
  reader: InputReader,
): Promise<Imported & { readonly unused: readonly string[] }> {
  const problems: Problem[] = [];
  const jobs: Job[] = [];
  for (const name of names)
    await collectProblems(problems, () => plan(jobs, reader.open(name, options.encoding), options));
  const parts: Imported[] = [];
  for (const job of jobs) await collectProblems(problems, async () => parts.push(await run(job, reader)));
  if (problems.length > 0) throw new PackError(problems);
  const notes = parts.flatMap((part) => part.notes).concat(overrideNotes(parts));
  return { ...merge(parts), notes, unused: unusedOptions(options, jobs) };
}
