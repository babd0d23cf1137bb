import { MEASURES, showValue } from '../study/measures.js';
import type { MeasuredDifference, Variant } from '../study/results.js';
import { clockTime, counted, listed, percent, signed } from '../wording.js';

/**
 * The label of a compared measure. Survival times are capped at the length of the run, so if the bot outlived any run,
 * the label states that cap.
 */
export function labelOf({ measure }: MeasuredDifference, variants: readonly Variant[], duration: number): string {
  const capped = measure === 'survival' && variants.some(({ summary }) => summary.survival?.censored);
  return capped ? `Survival up to ${clockTime(duration)}` : MEASURES[measure].label;
}

export const showChange = ({ measure }: MeasuredDifference, value: number): string =>
  signed(value) + (MEASURES[measure].unit ? ' s' : '');

export function showInterval(difference: MeasuredDifference): string {
  return difference.interval?.map((end) => showChange(difference, end)).join(' to ') ?? 'no interval';
}

export function showMeans({ measure, baseline, mean }: MeasuredDifference): string {
  return [baseline, mean].map((value) => showValue(MEASURES[measure], value)).join(' → ');
}

const inSentence = (label: string): string => label.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());

function describeDifferences(variant: Variant, baseline: Variant, duration: number): string {
  const { label, differences, runs } = variant;
  const name = (difference: MeasuredDifference): string =>
    inSentence(labelOf(difference, [baseline, variant], duration));
  const having = (verdict: MeasuredDifference['verdict']): MeasuredDifference[] =>
    differences.filter((each) => each.verdict === verdict);
  if (having('same').length === differences.length) return `${label}: every measure is the same, on every seed.`;
  if (runs.length === 1) return `${label}: one run cannot tell an effect from noise. Play more.`;
  const sized = (difference: MeasuredDifference): string => {
    const { measure, baseline: before, mean: after, difference: change } = difference;
    if (before === 0) return `${name(difference)} from 0 to ${showValue(MEASURES[measure], after)}`;
    return `${name(difference)} ${after === 0 ? 'to 0' : `by ${percent(Math.abs(change) / before)}`}`;
  };
  const changes = Object.entries({ raises: 1, lowers: -1 }).flatMap(([verb, sign]) => {
    const parts = having('clear').filter(({ difference }) => sign * difference > 0);
    return parts.length > 0 ? [`${verb} ${listed(parts.map(sized))}`] : [];
  });
  const clear =
    changes.length > 0
      ? `${label} ${changes.join('. It ')}.`
      : `${label}: no difference stands out from the noise of ${counted(runs.length, 'run')}, which does not show that there is none.`;
  const hints = having('possible').map(name);
  return hints.length > 0 ? `${clear} It may change ${listed(hints)}: more runs would tell.` : clear;
}

/** Describes in sentences how each variant differs from the first. The figures are means. */
export function comparisonFindings([baseline, ...others]: readonly Variant[], duration: number): string[] {
  return others.map((variant) => describeDifferences(variant, baseline, duration));
}
