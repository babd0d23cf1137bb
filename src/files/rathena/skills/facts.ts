/** What `skill_db.yml` says of a skill at one level. */
import type { Entry } from '../../entry.js';
import { latest, type Revisions } from '../database.js';

/** Distances are cells, and times are seconds. */
export interface SkillFacts {
  readonly name: string;
  /** `Weapon`, `Magic`, `Misc` or `None`. */
  readonly type: string;
  /** `Attack`, `Ground`, `Self`, `Support` or `Passive`. */
  readonly aim: string;
  /** Those of `DamageFlags` and `Flags` that are set. */
  readonly flags: ReadonlySet<string>;
  /** Below 0, it reaches at least as far as its user's weapon. */
  readonly range: number;
  /** Below 0, one hit's damage is shown as that many. */
  readonly hits: number;
  readonly element: string;
  readonly splash: number;
  readonly knockback: number;
  /** The first is usually the skill's own, and the second that of the status that it inflicts. */
  readonly durations: readonly [first: number, second: number];
  readonly status: string;
  /** What it leaves on the ground. `interval` is below 0 if that does not pulse. */
  readonly unit?: { readonly size: number; readonly interval: number };
}

export const nameOf = (revisions: Revisions): string => latest(revisions, 'Name').name('Name');

export function factsOf(revisions: Revisions, level: number): SkillFacts {
  /** A field holds one value, or a list of them by level. Monsters use levels past its end, which get the last. */
  const atLevel = (holder: Entry, key: string): [Entry, string] => {
    if (!Array.isArray(holder.raw(key))) return [holder, key];
    const steps = holder.list(key);
    const step = steps.findLast((each) => each.whole('Level', 0) <= level) ?? steps.at(0);
    return step ? [step, step.keys.find((name) => name !== 'Level') ?? key] : [holder, ''];
  };
  const number = (key: string, holder = latest(revisions, key)): number => {
    const [entry, field] = atLevel(holder, key);
    return entry.number(field, 0);
  };
  const text = (key: string, fallback: string): string => {
    const [entry, field] = atLevel(latest(revisions, key), key);
    return entry.name(field, fallback);
  };
  const flags = new Set<string>();
  for (const list of revisions.flatMap((entry) => ['DamageFlags', 'Flags'].flatMap((key) => entry.child(key) ?? []))) {
    for (const flag of list.keys) flags[list.raw(flag) === true ? 'add' : 'delete'](flag);
  }
  const unit = latest(revisions, 'Unit').child('Unit');
  return {
    name: nameOf(revisions),
    type: text('Type', 'None'),
    aim: text('TargetType', 'Passive'),
    flags,
    range: number('Range'),
    hits: number('HitCount'),
    element: text('Element', 'Neutral'),
    splash: number('SplashArea'),
    knockback: number('Knockback'),
    durations: [number('Duration1') / 1000, number('Duration2') / 1000],
    status: text('Status', ''),
    unit: unit && {
      size: Math.max(0, number('Layout', unit)) + Math.max(0, number('Range', unit)),
      interval: number('Interval', unit) / 1000,
    },
  };
}
