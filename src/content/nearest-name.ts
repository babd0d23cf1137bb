import { nearestName } from '../sim/pack/nearest-name.js';
import { show } from './problems.js';

/** Up to this many valid names are listed in full when none is close. */
const FEW = 8;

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
