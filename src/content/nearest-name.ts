import { show } from './problems.js';

/** Only this much of a name is compared. */
const LONGEST = 48;
/** Up to this many valid names are listed in full when none is close. */
const FEW = 8;

/** Insertions, deletions, replacements and swaps of neighbours that turn one text into the other. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    older = last;
    last = row;
  }
  return last[b.length];
}

/** The valid name most like `name`, and whether it is close enough to be a slip of the pen. */
function nearestName(name: string, valid: Iterable<string>): { nearest?: string; close: boolean } {
  const fold = (text: string): string => text.slice(0, LONGEST).toLowerCase();
  const wanted = fold(name);
  let nearest: string | undefined;
  let least = Infinity;
  for (const candidate of valid) {
    const folded = fold(candidate);
    const edits = editDistance(wanted, folded);
    // One name inside the other (`range`, `attackRange`) is likelier than its many edits suggest.
    const inside = Math.min(wanted.length, folded.length) > 2 && (folded.includes(wanted) || wanted.includes(folded));
    const distance = inside ? Math.min(edits, 1 + edits / 100) : edits;
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return { nearest, close: least <= Math.max(1, wanted.length / 3) };
}

export interface Diagnosis {
  readonly message: string;
  /** The valid name that was surely meant. */
  readonly meant?: string;
}

/** Says that a name is not among the valid ones, and what to write instead. */
export function diagnose(kind: string, name: string, valid: readonly string[]): Diagnosis {
  const { nearest, close } = nearestName(name, valid);
  const fault = `unknown ${kind} ${show(name)}`;
  if (close) return { message: `${fault}; did you mean ${show(nearest)}?`, meant: nearest };
  if (valid.length > FEW) return { message: `${fault}; the nearest is ${show(nearest)}` };
  return { message: `${fault}; ${valid.length ? `use one of ${valid.map(show).join(', ')}` : 'the pack has none'}` };
}

/** Comparisons spent on one kind of name, so that a huge and wholly wrong pack is still refused quickly. */
const BUDGET = 100_000;

/** A `diagnose` that remembers its answers, and stops suggesting once its budget is spent. */
export function diagnoser(kind: string, valid: readonly string[]): (name: string) => Diagnosis {
  const answers = new Map<string, Diagnosis>();
  return (name) => {
    if (!answers.has(name) && answers.size * valid.length < BUDGET) answers.set(name, diagnose(kind, name, valid));
    return answers.get(name) ?? { message: `unknown ${kind} ${show(name)}` };
  };
}
