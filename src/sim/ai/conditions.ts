import { livingAdds } from '../bodies/adds.js';
import { entryFor } from '../bodies/by-id.js';
import { claimsOf } from '../bodies/claims.js';
import { distanceBetween, has, hasBody, hpShare, isInRange, playerAt, rowOf } from '../bodies/combatant.js';
import { fightOf } from '../bodies/enemy.js';
import { areFoes } from '../bodies/factions.js';
import { othersAround, weakestAlly } from '../bodies/foes.js';
import { hasStatus } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Conditions } from '../pack/skills.js';
import { due, NEVER } from '../state/clock.js';
import { NOBODY, Trait } from '../state/rows.js';
import type { Blow } from '../state/state.js';

/** HP exactly at a threshold counts as reaching it, however the division rounds. */
const SHARE_EPSILON = 1e-12;

/** What set a reaction off: the other combatant, who may be `NOBODY`, and the hit if there was one. */
export interface Occasion {
  readonly other: number;
  readonly blow?: Blow;
}

interface Subject extends Occasion {
  readonly state: WorldState;
  readonly row: number;
  readonly target: number;
  readonly when: Conditions;
}

type Test<Name extends keyof Conditions> = (subject: Subject, value: NonNullable<Conditions[Name]>) => boolean;

/** A distance to nobody is not a number, and so is neither beyond nor within anything. */
const gap = ({ state, row }: Subject, other: number): number =>
  hasBody(state, other) ? distanceBetween(state, row, other) : Number.NaN;

const TESTS: { readonly [Name in keyof Conditions]-?: Test<Name> } = {
  hpBelow: ({ state, row }, share) => hpShare(state, row) < share,
  hpAtMost: ({ state, row }, share) => hpShare(state, row) <= share + SHARE_EPSILON,
  hpAbove: ({ state, row }, share) => hpShare(state, row) > share,
  allyHpBelow({ state, row, when }, share) {
    const ally = weakestAlly(state, row, when.allyWithin);
    return ally >= 0 && hpShare(state, ally) < share;
  },
  allyWithin: ({ state, row, other }, range) =>
    (hasBody(state, other) && !areFoes(state, row, other)) || othersAround(state, row, true, range).length > 0,
  attackersAtLeast: ({ state, row }, least) => hasAttackers(state, row, least),
  targetBeyond: (subject, distance) => gap(subject, subject.target) > distance,
  targetWithin: ({ state, row, target }, distance) => hasBody(state, target) && isInRange(state, row, target, distance),
  targetHpBelow: ({ state, target }, share) => hasBody(state, target) && hpShare(state, target) < share,
  after: ({ state, row }, seconds) => due(state, fightStartOf(state, row) + seconds),
  status: ({ state, row }, kind) => hasStatus(state, row, kind),
  noStatus: ({ state, row }, kind) => !hasStatus(state, row, kind),
  targetStatus: ({ state, target }, kind) => target >= 0 && hasStatus(state, target, kind),
  targetNoStatus: ({ state, target }, kind) => target < 0 || !hasStatus(state, target, kind),
  stance: ({ state, row }, name) => state.rows.stance[row] === name,
  noStance: ({ state, row }, name) => state.rows.stance[row] !== name,
  targetStance: ({ state, target }, name) => state.rows.stance[target] === name,
  addsBelow: ({ state, row }, count) => livingAdds(state, row).length < count,
  addsAtLeast: ({ state, row }, count) => livingAdds(state, row).length >= count,
  element: ({ blow }, element) => blow?.element === element,
  tag: ({ state, blow }, tag) => !!blow && [blow.tag, blow.cause, state.rules.skills[blow.skill]?.id].includes(tag),
  hitBeyond: (subject, distance) => gap(subject, subject.other) > distance,
  hitWithin: (subject, distance) => gap(subject, subject.other) <= distance,
};

/** The name of the first condition that does not hold, or `undefined` if all do. */
export function unmetCondition(
  state: WorldState,
  row: number,
  when: Conditions | undefined,
  target: number,
  occasion?: Occasion,
): string | undefined {
  if (!when) return undefined;
  const subject: Subject = { state, row, target, when, other: occasion?.other ?? NOBODY, blow: occasion?.blow };
  for (const name in when) {
    if (!TESTS[name as 'after'](subject, when[name as 'after'] as number)) return name;
  }
  return undefined;
}

/** A hunter that keeps no threat list has been fighting all its life. */
function fightStartOf(state: WorldState, row: number): number {
  if (has(state, row, Trait.tracksThreat)) return fightOf(state, row)?.startedAt ?? NEVER;
  return state.crowd.slots.bornAt[state.rows.slot[row]];
}

/** An attacker has named it in `startAttack`, or has hurt it and is still in the fight. One that it only noticed is none. */
function hasAttackers(state: WorldState, row: number, least: number): boolean {
  const threats = fightOf(state, row)?.threats ?? [];
  let missing = least - (state.rows.attackers[row] ?? 0);
  for (const { id } of claimsOf(state, row)) {
    if (missing <= 0) break;
    const counted = playerAt(state, rowOf(state, id))?.attacking === state.rows.id[row];
    if (!counted && entryFor(threats, id)) missing--;
  }
  for (const { id, threat } of threats) if (id >= 0 && threat > 0) missing--;
  return missing <= 0;
}
