/** Errors and notes that name a place in a file, and ways to tell many at once. */
import { type Locate, PackError, type Problem } from '../content/problems.js';
import { LIMITS } from '../sim/pack/limits.js';

export type Place = ReturnType<Locate>;

const MEBIBYTE = 1024 * 1024;
/** Nobody reads further, and each failure costs a stack trace. */
const MOST_FAILURES = 1000;

/** `path` names the field, if the fault is in one. */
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

/** Runs `work`, and keeps the problems that it throws, so that those of all files are told at once. */
export async function gather<Result>(problems: Problem[], work: () => Result | Promise<Result>) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    for (const problem of error.problems) problems.push(problem);
    return undefined;
  }
}

/** Gathers the problems of independent pieces of work, so that all are reported at once. */
export class Problems {
  /** By wording, since every user of a broken template meets the same one. */
  private readonly found = new Map<string, Problem>();
  private failures = 0;

  /** `part` says what the work is about, such as `object 12`. */
  attempt<Result>(work: () => Result, part?: string): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof PackError)) throw error;
      for (const problem of error.problems) {
        const wording = JSON.stringify(problem);
        if (!this.found.has(wording)) this.found.set(wording, { ...(part !== undefined && { part }), ...problem });
      }
      if (++this.failures >= MOST_FAILURES) this.refuse();
      return undefined;
    }
  }

  refuse(): void {
    if (this.found.size > 0) throw new PackError([...this.found.values()]);
  }
}
