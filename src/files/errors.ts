/** Errors and notes that point at a place in a file, and helpers that collect many errors to report together. */
import { type Locate, PackError, type Problem } from '../content/problems.js';
import { LIMITS } from '../sim/pack/limits.js';

export type Place = ReturnType<Locate>;

const MEBIBYTE = 1024 * 1024;
/** Collecting stops after this many failures, since nobody reads more and each one costs a stack trace. */
const MAX_FAILURES = 1000;

/** Makes an error about a place in a file. `path` names the field, if the error is about one. */
export function errorAt(place: Place, message: string, path = ''): PackError {
  return new PackError([{ path, message, ...place }]);
}

export function fileError(file: string, message: string, cause?: unknown): PackError {
  return new PackError([{ path: '', message, file }], cause === undefined ? undefined : { cause });
}

/** The error for a file or text beyond the size limit. */
export function tooLarge(file?: string, state?: 'unpacked'): PackError {
  const message = `is too large${state ? ` once ${state}` : ''}; the limit is ${LIMITS.fileBytes / MEBIBYTE} MiB`;
  return errorAt(file === undefined ? {} : { file }, message);
}

export const tooManyResidents = (count: number): string =>
  `has at least ${count} residents; the limit is ${LIMITS.enemies}`;

export const tooManyObjects = (count: number): string => `has ${count} objects; the limit is ${LIMITS.enemies}`;

export const TOO_DEEP = `nested too deeply; the limit is ${LIMITS.nesting}`;

/** A note about one place in a file. */
export function noteAt({ file, line }: Place, text: string): string {
  return `${line === undefined ? file : `${file}:${line}`}: ${text}`;
}

/**
 * Runs `work`. If it throws a `PackError`, adds its problems to `problems` and returns undefined, so that the caller
 * can go on and report every file's problems together.
 */
export async function collectProblems<Result>(problems: Problem[], work: () => Result | Promise<Result>) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    for (const problem of error.problems) problems.push(problem);
    return undefined;
  }
}

/** Gathers the problems of independent pieces of work, so that all are reported at once. */
export class ProblemCollector {
  /**
   * Keyed by their content to drop duplicates, since every object that uses a broken template hits the same problem.
   */
  private readonly found = new Map<string, Problem>();
  private failures = 0;

  /** Runs `work`, and records its problems instead of throwing them. `part` names its subject, such as `object 12`. */
  attempt<Result>(work: () => Result, part?: string): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof PackError)) throw error;
      for (const problem of error.problems) {
        const key = JSON.stringify(problem);
        if (!this.found.has(key)) this.found.set(key, { ...(part !== undefined && { part }), ...problem });
      }
      if (++this.failures >= MAX_FAILURES) this.throwIfAny();
      return undefined;
    }
  }

  throwIfAny(): void {
    if (this.found.size > 0) throw new PackError([...this.found.values()]);
  }
}
