// How the lab writes numbers for people.

/** Minutes and seconds, as 9:05. */
export function clockTime(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** The time of the bot's first death, or "never". */
export const firstDeath = (survival: number | null): string => (survival === null ? 'never' : clockTime(survival));

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const SMALL = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const TINY = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 });

/** Formats a number with three significant digits (two below 1), or as a whole number from 100 up. */
export function amount(value: number): string {
  const size = Math.abs(value);
  return (size >= 100 ? WHOLE : size >= 1 ? SMALL : TINY).format(value + 0).replace('-', '−');
}

export const signed = (value: number): string => (value > 0 ? '+' : '') + amount(value);

/** Formats a share as a percentage. It never rounds a small share to 0%, or a large one to 100%. */
export function percent(share: number): string {
  if (share > 0.995 && share < 1) return 'over 99%';
  return `${(Math.abs(share) < 0.1 ? TINY : WHOLE).format(100 * share)}%`;
}

export const counted = (count: number, noun: string): string => `${amount(count)} ${noun}${count === 1 ? '' : 's'}`;

const LIST = new Intl.ListFormat('en-GB');
const ALTERNATIVES = new Intl.ListFormat('en-GB', { type: 'disjunction' });
const MAX_NAMED = 5;

/** Lists names in a sentence. A long list is cut short, and ends with a count of the rest. */
export function someOf(names: readonly string[], joint: 'and' | 'or' = 'and'): string {
  const rest = `${names.length - MAX_NAMED + 1} others`;
  const shown = names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED - 1), rest] : names;
  return (joint === 'and' ? LIST : ALTERNATIVES).format(shown);
}

export const listed = (parts: readonly string[]): string => LIST.format(parts);
