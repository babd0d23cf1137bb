/** The keys and indices that lead from the top of a pack to a value. */
export type Path = readonly (string | number)[];

/** One thing wrong with a pack. */
export interface Problem {
  /** The place, such as `enemies.bat.shot.every` or `spawns[2].enemy`. Empty for the pack or file as a whole. */
  readonly path: string;
  readonly message: string;
  readonly file?: string;
  /** Counted from 1, as is `column`. */
  readonly line?: number;
  readonly column?: number;
  /** The part of the file, where a line does not say it all: `sheet "Mobs", cell C4 (row 4, column hp)`, `object 12`. */
  readonly part?: string;
}

/** A problem before it is given a place in a file. */
export interface Finding {
  readonly path: Path;
  readonly message: string;
  /** True if the fault is the last key of `path`, not its value. */
  readonly onKey?: boolean;
}

/** Reports a problem at or under the value that is being read, and returns the `null` that takes its place. */
export type Report = (message: string, path?: Path, onKey?: boolean) => null;

/** Says where in a file a finding lies. */
export type Locate = (finding: Finding) => Pick<Problem, 'file' | 'line' | 'column' | 'part'>;

const MOST_LISTED = 100;

/** A pack that cannot be used, with everything that is wrong with it. */
export class PackError extends Error {
  override readonly name = 'PackError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[], options?: ErrorOptions) {
    const count = problems.length;
    const lines = problems.slice(0, MOST_LISTED).map((problem) => describe(problem));
    if (count > MOST_LISTED) lines.push(`and ${count - MOST_LISTED} more`);
    super(count === 1 ? lines[0] : [`${count} problems:`, ...lines].join('\n  '), options);
    this.problems = problems;
  }
}

export function describe({ path, message, file, line, column, part }: Problem, label?: string): string {
  return [[file, line, column].filter(Boolean).join(':'), label, part, path, message].filter(Boolean).join(': ');
}

export function formatPath(path: Path): string {
  const step = (key: string | number): string =>
    typeof key === 'string' && /^[^\s.[\]"]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return path.map(step).join('').replace(/^\./, '');
}

/** Runs `inspect`, and then throws if it reported anything. A problem that several types inherit is listed once. */
export function refuseProblems<Result>(inspect: (report: Report) => Result, locate?: Locate): Result {
  const problems = new Map<string, Problem>();
  const result = inspect((message, at = [], onKey) => {
    const path = formatPath(at);
    problems.set(`${path} ${message}`, { path, message, ...locate?.({ path: at, message, onKey }) });
    return null;
  });
  if (problems.size > 0) throw new PackError([...problems.values()]);
  return result;
}

/** A user's value, short enough for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (value === null || value === undefined) return 'nothing';
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'object') return Symbol.iterator in value ? 'a collection' : 'a mapping';
  return typeof value === 'number' || typeof value === 'boolean' ? `${value}` : `a ${typeof value}`;
}

export function expected(what: string, value: unknown): string {
  return value === undefined ? `is required: give ${what}` : `expected ${what}, got ${show(value)}`;
}
