// The first part of a patch: all that names a faction, an affix, a skill, a status or a lane must name the new pack's.

import { laneDuty } from '../ai/orders.js';
import { NO_TYPE } from '../api/views.js';
import { hasBody, isPlayer } from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { dutyOf } from '../bodies/enemy.js';
import { factionOf } from '../bodies/factions.js';
import { statusesOf } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { changeSequences } from '../effects/scripts.js';
import { affixBits, factionIndex } from '../population/birth.js';
import { MissileKind } from '../state/missiles.js';
import { Side } from '../state/rows.js';
import type { PackOutline } from './outline.js';

/** True if every type, status and custom effect that some effects name is still in the pack. */
function isKnown(state: WorldState, script: unknown): boolean {
  if (typeof script !== 'object' || script === null) return true;
  const { effect, enemy, kind, name } = script as Record<string, string>;
  if (effect === 'custom') return state.pack.effects.some((other) => other.name === name);
  if (effect === 'status') return state.rules.statuses.has(kind);
  if (effect === 'summon' || effect === 'transform') return state.typeIndex.has(enemy);
  return effect === 'signal' || Object.values(script).every((part) => isKnown(state, part));
}

/** Whatever names something that is gone ends or, if it was a faction, goes back to its usual side. */
export function renameAll(state: WorldState, old: PackOutline): void {
  const { pack, rules, missiles, values, crowd } = state;
  const skills = new Map(pack.skills.map(({ id }, index): [string, number] => [id, index]).reverse());
  // Several rows may share an id, as reactions do, so one that has kept its place stays itself.
  const skillOf = (index: number): number =>
    pack.skills[index]?.id === old.skills?.[index] ? index : (skills.get(old.skills?.[index] as string) ?? -1);
  const sideOf = (index: number, usual: number = Side.enemies): number =>
    factionIndex(state, old.factions?.[index]) ?? (index <= Side.players ? index : usual);
  const typeAt = (index: number): number | undefined =>
    index === NO_TYPE ? index : state.typeIndex.get(old.types[index].id);
  const known = values.scripts.map((script) => isKnown(state, script));

  for (let row = 0; row < state.rows.count; row++) {
    const rows = edit(state, row);
    const usual = isPlayer(state, row) ? Side.players : Side.enemies;
    const statuses = statusesOf(state, row).filter(({ kind }) => rules.statuses.has(kind));
    const duty = dutyOf(state, row);
    const points = duty?.kind === 'lane' && (pack.lanes?.[duty.lane]?.length ?? 0);
    rows.faction[row] = sideOf(rows.faction[row], usual);
    if (hasBody(state, row)) crowd.memory.faction[rows.slot[row]] = sideOf(factionOf(state, row), usual);
    rows.affixes[row] &&= affixBits(
      state,
      (old.affixes ?? []).filter((_, bit) => rows.affixes[row] & (1 << bit)).map(({ id }) => id),
    );
    rows.statuses[row] &&=
      statuses.length > 0 ? statuses.map((status) => ({ ...status, skill: skillOf(status.skill) })) : undefined;
    if (duty && points !== false) {
      const { fromX, fromY, setOffAt } = duty;
      const next = points > 0 ? laneDuty(state, row, duty.lane, Math.min(duty.point, points - 1)) : undefined;
      rows.duty[row] = next && Object.assign(next, { fromX, fromY, setOffAt });
    }
  }
  for (const player of state.players) player.skills = player.skills.filter((id) => rules.sharedSkills.has(id));
  for (let at = 0; at < missiles.count; at++) {
    const type = typeAt(missiles.type[at]);
    if (type === undefined || known[missiles.script[at]] === false) missiles.kind[at] = MissileKind.spent;
    missiles.type[at] = type ?? 0;
    missiles.skill[at] = skillOf(missiles.skill[at]);
    missiles.faction[at] = sideOf(missiles.faction[at]);
  }
  changeSequences(state, (sequence) => {
    const { context, frames } = sequence;
    const type = typeAt(context.type);
    if (type === undefined || !frames.every(({ effects }) => known[effects])) return undefined;
    return {
      ...sequence,
      context: { ...context, type, skill: skillOf(context.skill), faction: sideOf(context.faction) },
    };
  });
  values.arrivals = values.arrivals.map(({ at, entry, births }) => ({
    at,
    entry: entry >= 0 && pack.waves?.scheduled[entry]?.enemy === old.scheduled[entry].enemy ? entry : -1,
    births: births.filter(({ type, lane }) => state.typeIndex.has(type) && (lane === undefined || pack.lanes?.[lane])),
  }));
  if (!state.typeIndex.has(values.director.wish?.type as string)) values.director.wish = null;
}
