// Telling combatants of the hits and deaths that concern them.

import { interrupt, skillNamed } from '../bodies/casting.js';
import { distanceBetween, enemyRow, hasBody, isAlive, isPlayer, rowOf, typeOf } from '../bodies/combatant.js';
import { kitOf } from '../bodies/enemy.js';
import { factionOf, isAllyOf } from '../bodies/factions.js';
import { othersAround } from '../bodies/foes.js';
import type { WorldState } from '../bodies/world-state.js';
import { cached } from '../bodies/world-state.js';
import type { EnemyType } from '../pack/enemy-type.js';
import type { Blow, Fact } from '../state/state.js';
import { provoke } from './aggro.js';
import { callEscorts, callForHelp } from './assist.js';
import { trigger } from './skills.js';

/** With up to this many that react to an ally's death, a list of them costs less than a search round each death. */
const FEW_MOURNERS = 64;
/** With no `assistRange`, an enemy notices a death within at least this many of its radii. */
const MOURNING_RADII = 50;

/** The ids of those who react to an ally's death, and of some who did. */
const mournersOf = cached(({ rules }) => ({
  ids: undefined as Set<number> | undefined,
  farthest: rules.skills.reduce(
    (most, { on, when }) => Math.max(most, on === 'ally-death' ? (when?.allyWithin ?? 0) : 0),
    0,
  ),
}));

/** How far an enemy notices an ally's death, unless the row says. */
function mourningRangeOf({ assistRange, aggroRange, radius }: EnemyType): number {
  return assistRange || Math.max(aggroRange, MOURNING_RADII * radius);
}

/** Call when an enemy that reacts to an ally's death begins a life. */
export function noteMourner(state: WorldState, row: number): void {
  mournersOf(state).ids?.add(state.rows.id[row]);
}

function mournersNear(state: WorldState, row: number): number[] {
  const known = mournersOf(state);
  if (state.census.mourners > FEW_MOURNERS) {
    known.ids = undefined;
    return othersAround(
      state,
      row,
      true,
      state.types.reduce((most, type) => Math.max(most, mourningRangeOf(type)), known.farthest),
    );
  }
  const mourns = (other: number): boolean => isAlive(state, other) && kitOf(state, other).on['ally-death'].length > 0;
  known.ids ??= new Set(state.rows.id.subarray(state.values.playerRows, state.rows.count));
  for (const id of known.ids) if (!mourns(enemyRow(state, id))) known.ids.delete(id);
  const rows = [...known.ids].map((id) => enemyRow(state, id)).sort((a, b) => a - b);
  return rows.filter((other) => isAllyOf(state, factionOf(state, row), other) && other !== row);
}

/** Runs the `kill` reactions of whoever killed a combatant, and the `ally-death` reactions of those round it. */
export function reactToDeath(state: WorldState, row: number, blow: Blow): void {
  const killer = rowOf(state, blow.source);
  const occasion = { other: row, blow };
  const depth = state.depth++;
  if (isAlive(state, killer) && !isPlayer(state, killer)) trigger(state, killer, 'kill', occasion);
  for (const ally of state.census.mourners > 0 ? mournersNear(state, row) : []) {
    if (!isAlive(state, ally) || isPlayer(state, ally)) continue;
    const distance = distanceBetween(state, ally, row);
    const usual = mourningRangeOf(typeOf(state, ally));
    trigger(state, ally, 'ally-death', occasion, ({ when }) => distance <= (when?.allyWithin ?? usual));
  }
  state.depth = depth;
}

/** Even a killing hit brings the victim's pack and its neighbours into the fight. */
export function answerHit(state: WorldState, { row, attacker, blow, dealt }: Extract<Fact, { kind: 'hit' }>): void {
  const casting = state.rows.cast[row];
  if (dealt > 0 && casting?.dashSpeed === 0 && skillNamed(state, row, casting.skill)?.interruptible)
    interrupt(state, row, 'damage');
  if (hasBody(state, attacker)) {
    callEscorts(state, row, attacker);
    callEscorts(state, attacker, row);
  }
  if (isPlayer(state, row)) return;
  const { assistRange } = typeOf(state, row);
  if (hasBody(state, attacker)) {
    provoke(state, row, attacker, 0);
    if (assistRange > 0) callForHelp(state, row, attacker, assistRange, true);
  }
  if (!isAlive(state, row)) return;
  trigger(state, row, 'hurt');
  if (blow.cause === 'status' || kitOf(state, row).on.hit.length === 0) return;
  state.depth++;
  trigger(state, row, 'hit', { other: attacker, blow });
}
