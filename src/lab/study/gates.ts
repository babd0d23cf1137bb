import { diagnose } from '../../content/nearest-name.js';
import { readValue } from '../../content/read.js';
import type { Pack } from '../../index.js';
import { sum } from '../averages.js';
import { LabError } from '../error.js';
import type { DetailedRun } from '../run/results.js';
import { spansOf } from '../run/timeline.js';
import { clockTime, counted } from '../wording.js';
import {
  MEASURE_NAMES,
  MEASURES,
  type Measure,
  type MeasureName,
  showExactly,
  showStatistic,
  showValue,
  summarise,
} from './measures.js';
import type { Gate } from './results.js';
import { STATISTICS, type Statistic } from './statistics.js';

const COMPARISONS = {
  '>=': (value, limit) => value >= limit,
  '<=': (value, limit) => value <= limit,
  '>': (value, limit) => value > limit,
  '<': (value, limit) => value < limit,
  '==': (value, limit) => value === limit,
  '!=': (value, limit) => value !== limit,
} satisfies Record<string, (value: number, limit: number) => boolean>;
type Operator = keyof typeof COMPARISONS;

const SHAPE = /^(?<name>\w+)(?:\[(?<part>.*)\])?(?:\.(?<statistic>\w*))?\s*(?<operator>[<>=!]+)\s*(?<limit>.*)$/;
const EXAMPLE = "write MEASURE.STATISTIC, a comparison and a value, as in 'survival.median >= 8m'";

type Refuse = (why: string) => never;

function choose<Name extends string>(kind: string, name: string, valid: readonly Name[], refuse: Refuse): Name {
  return valid.includes(name as Name) ? (name as Name) : refuse(diagnose(kind, name, valid).message);
}

/** A time as a pack writes it, or as the lab prints it (8:30). */
function readSeconds(text: string, refuse: Refuse): number {
  const clock = /^(\d+):([0-5]\d)$/.exec(text);
  if (clock) return 60 * Number(clock[1]) + Number(clock[2]);
  return readValue({ type: 'duration' }, /^[\d.]+$/.test(text) ? `${text}s` : text, refuse) as number;
}

function readLimit({ unit }: Measure, text: string, refuse: Refuse): number {
  if (text === '') refuse(`the value is missing; ${EXAMPLE}`);
  if (unit) return readSeconds(text, refuse);
  return Number.isFinite(Number(text)) ? Number(text) : refuse(`expected a plain number, got "${text}"`);
}

/**
 * Reads the mean number of nearby enemies over a time range such as `6m..7m`. Each interval of the timeline is weighted
 * by how much of the range it covers.
 */
function nearDuring(text: string, duration: number, refuse: Refuse): Measure['read'] {
  const ends = text.split('..').map((end) => end.trim());
  if (ends.length !== 2) refuse(`expected a stretch of time such as [6m..7m], got [${text}]`);
  const [from, to] = ends.map((end) => readSeconds(end, refuse));
  if (from >= to) refuse('the stretch must end after it begins');
  if (to > duration) refuse(`the stretch ends after the run does, at ${clockTime(duration)}`);
  return ({ timeline }) => {
    const overlaps = spansOf(timeline, duration).map(([a, b]) => Math.max(0, Math.min(b, to) - Math.max(a, from)));
    return sum(timeline.near.map((near, at) => near * overlaps[at])) / (to - from);
  };
}

/** Restricts a measure to what its brackets name, as in `killed[bat]`: a type, an item or a time range. */
function narrow(name: MeasureName, part: string | undefined, pack: Pack, duration: number, refuse: Refuse): Measure {
  const measure = MEASURES[name];
  if (part === undefined) return measure;
  if (!measure.part) refuse(`${name} takes nothing in brackets`);
  if (measure.part === 'time') return { ...measure, read: nearDuring(part, duration, refuse) };
  const ids = measure.part === 'type' ? pack.types.map(({ id }) => id) : Object.keys(pack.items);
  const id = choose(measure.part === 'type' ? 'enemy type' : 'item', part, ids, refuse);
  return { ...measure, read: (run) => measure.read(run, duration, id) };
}

function judge(operator: Operator, value: number, limit: number, isLowerBound: boolean): Gate['outcome'] {
  if (!isLowerBound) return COMPARISONS[operator](value, limit) ? 'passed' : 'failed';
  // The true value is somewhere above `value`, so a limit that is also above `value` cannot be decided.
  if (limit > value) return 'undecided';
  return COMPARISONS[operator](Number.POSITIVE_INFINITY, limit) ? 'passed' : 'failed';
}

/**
 * Reads an expectation before any run is played, and returns its judge.
 * @throws LabError if it makes no sense for this pack.
 */
export function readGate(expression: string, pack: Pack, duration: number): (runs: DetailedRun[]) => Gate {
  const refuse: Refuse = (why) => {
    throw new LabError('options', `expect ${JSON.stringify(expression)}: ${why}`);
  };
  const parts = SHAPE.exec(String(expression).trim())?.groups;
  // A shell reads an unquoted `>` as a redirection, so the lab receives only the text before it.
  if (!parts) refuse(/[<>=]/.test(expression) ? EXAMPLE : `it has no comparison; ${EXAMPLE}, with the quotes`);
  if (!Object.hasOwn(MEASURES, parts.name)) {
    const { message, meant } = diagnose('measure', parts.name, MEASURE_NAMES);
    refuse(meant ? message : `unknown measure "${parts.name}"; use one of ${MEASURE_NAMES.join(', ')}`);
  }
  const measure = narrow(parts.name as MeasureName, parts.part, pack, duration, refuse);
  if (!parts.statistic) refuse(`say which statistic of the runs, as in ${parts.name}.median: ${STATISTICS.join(', ')}`);
  const statistic: Statistic = choose('statistic', parts.statistic, STATISTICS, refuse);
  if (!Object.hasOwn(COMPARISONS, parts.operator)) {
    refuse(`unknown comparison "${parts.operator}"; use one of ${Object.keys(COMPARISONS).join(' ')}`);
  }
  const limit = readLimit(measure, parts.limit, refuse);

  return (runs) => {
    const spread = summarise(measure, runs, duration);
    if (!spread) return { expression, outcome: 'undecided', value: null, message: 'no run has such a kill' };
    const value = spread[statistic];
    const outcome = judge(parts.operator as Operator, value, limit, spread.lowerBounds.includes(statistic));
    // If rounding makes the value look equal to the limit (387.5 against 388), show it exactly.
    const looksEqual = value !== limit && showValue(measure, value) === showValue(measure, limit);
    const notes = [`it is ${showStatistic(measure, spread, statistic, looksEqual ? showExactly : showValue)}`];
    if (spread.runs < runs.length) notes.push(`${spread.runs} of ${counted(runs.length, 'run')} have such a kill`);
    if (spread.censored > 0) notes.push(`the bot outlived ${spread.censored} of ${counted(runs.length, 'run')}`);
    if (outcome === 'undecided') notes.push('only longer runs can tell');
    return { expression, outcome, value, message: notes.join('; ') };
  };
}
