import { PackError, type Problem } from '../content/problems.js';
import { collectProblems } from './errors.js';
import { formatOf } from './formats.js';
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
  const format = formatOf(file);
  let job = format.together ? jobs.find((earlier) => earlier.format === format) : undefined;
  if (!job) {
    job = { format, files: [], options };
    jobs.push(job);
  }
  job.files.push(file);
  job.options = { ...job.options, ...options };
  return job;
}

/** A part of a pack, or the job that will give it. */
export type Pending<Part> = Part | Job;

/**
 * Runs the jobs in a list, stage by stage, and returns the parts in the list's own order. A job that fails gives none,
 * and adds to `problems`.
 */
export async function runJobs<Part extends Pick<Imported, 'fragment'>>(
  list: readonly Pending<Part>[],
  reader: InputReader,
  problems: Problem[],
): Promise<(Part | Imported)[]> {
  const parts = list.map((item): Part | Imported | undefined => ('fragment' in item ? item : undefined));
  const jobs = [...list.entries()].filter((entry): entry is [number, Job] => !('fragment' in entry[1]));
  jobs.sort(([, a], [, b]) => (a.format.stage ?? 0) - (b.format.stage ?? 0));
  const failures = list.map((): Problem[] => []);
  for (const [at, { format, files, options }] of jobs) {
    const others = parts.flatMap((part) => (part ? [part.fragment] : []));
    parts[at] = await collectProblems(failures[at], async () => (await format.load())(files, options, reader, others));
  }
  for (const problem of failures.flat()) problems.push(problem);
  return parts.filter((part) => part !== undefined);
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
  const parts = await runJobs<Imported>(jobs, reader, problems);
  if (problems.length > 0) throw new PackError(problems);
  const notes = parts.flatMap((part) => part.notes).concat(overrideNotes(parts));
  return { ...merge(parts), notes, unused: unusedOptions(options, jobs) };
}
