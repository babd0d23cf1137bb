/** Turns a row's state and condition into the trigger and the conditions of a reaction. */
import type { Fragment } from '../../importer.js';
import type { Monster } from '../monsters.js';
import type { SkillRow } from './rows.js';

export interface Trigger {
  readonly on?: string;
  readonly when: Fragment;
  /** The seconds between the server's rolls, unless it rolls at an event. */
  readonly retry?: number;
}

/** The stance of a monster that has been hit. Until then, one with the mode `Angry` uses its `angry` and `follow` rows. */
export const PROVOKED = 'provoked';
/** An attack from beyond this many cells is a ranged one. */
const MELEE_CELLS = 3.5;
/** How far a monster looks for a friend to help. */
export const FRIEND_CELLS = 8;
/** The server rolls for an attacking monster at each swing, and for any other about once in this many seconds. */
const ROLL_SECONDS = 1;

export interface Surroundings {
  readonly monster: Monster;
  readonly cell: number;
  readonly skillName: (id: number) => string | undefined;
}

/** Returns nothing for a condition that a pack cannot express. */
export function conditionOf(
  { condition, value, values }: SkillRow,
  { cell, skillName }: Surroundings,
): Trigger | undefined {
  const number = Number(value);
  if (condition !== 'always' && !(number >= 0)) return undefined;
  const share = (percent: number): number => Math.min(1, Math.max(0, percent) / 100);
  const count = Math.floor(number);
  const tag = skillName(number);
  const triggers: Record<string, Trigger | undefined> = {
    always: { when: {} },
    onspawn: { on: 'spawn', when: {} },
    myhpltmaxrate: { when: number < 100 ? { hpBelow: share(number) } : {} },
    myhpinrate: { when: { hpAbove: share(number), hpBelow: share(values[0]) } },
    friendhpltmaxrate: { when: { allyHpBelow: share(number), allyWithin: FRIEND_CELLS * cell } },
    attackpcgt: { when: { attackersAtLeast: count + 1 } },
    attackpcge: { when: { attackersAtLeast: count } },
    slavelt: { when: { addsBelow: count } },
    slavele: { when: { addsBelow: count + 1 } },
    rudeattacked: { on: 'unreachable', when: {}, retry: ROLL_SECONDS },
    closedattacked: { on: 'hit', when: { hitWithin: MELEE_CELLS * cell } },
    longrangeattacked: { on: 'hit', when: { hitBeyond: MELEE_CELLS * cell } },
    skillused: tag === undefined ? undefined : { on: 'hit', when: { tag } },
  };
  return Object.hasOwn(triggers, condition) ? triggers[condition] : undefined;
}

/**
 * The triggers for rows that differ only in their `states`. Monsters usually have the same row for several, and those
 * become one reaction wherever they can, so that they share a delay as they do on the server.
 */
export function triggersOf(states: ReadonlySet<SkillRow['state']>, condition: Trigger, monster: Monster): Trigger[] {
  const has = (...names: SkillRow['state'][]): boolean => names.some((name) => states.has(name));
  const { when } = condition;
  const triggers: Trigger[] = has('dead') ? [{ on: 'death', when }] : [];
  const resting = has('any', 'idle', 'walk', 'loot');
  // By the time of an event such as a hit, the monster has left the state that it was in.
  if (condition.on && (resting || condition.on !== 'hit')) return [...triggers, condition];
  if (resting) triggers.push({ on: 'idle', when, retry: ROLL_SECONDS });

  /** The conditions for a pair of states: one from the first hit on, and one before it. */
  const moodOf = (after: SkillRow['state'], before: SkillRow['state']): Fragment | undefined => {
    if (has('any', 'anytarget') || (has(after) && (has(before) || !monster.angry))) return {};
    if (has(after)) return { stance: PROVOKED };
    return has(before) ? { noStance: PROVOKED } : undefined;
  };
  const [near, far] = [moodOf('attack', 'angry'), moodOf('chase', 'follow')];
  const fighting = (more: Fragment, retry: number): Trigger =>
    condition.on ? { on: condition.on, when: { ...when, ...more } } : { when: { ...when, ...more }, retry };
  if (near && JSON.stringify(near) === JSON.stringify(far))
    return [...triggers, fighting(near, monster.attackInterval)];
  if (near) triggers.push(fighting({ ...near, targetWithin: monster.attackRange }, monster.attackInterval));
  if (far) triggers.push(fighting({ ...far, targetBeyond: monster.attackRange }, ROLL_SECONDS));
  return triggers;
}
