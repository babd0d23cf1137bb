import { provoke } from '../ai/threat.js';
import type { Summon } from '../pack/abilities.js';
import type { Point, Scaling } from '../pack/values.js';
import { FULL_TURN } from '../space/angles.js';
import { pointAround } from '../space/shapes.js';
import { Trait } from '../state/enemies.js';
import { has, heightOf, indexOfType, livingRow, scalingOf, setTrait, typeOf, xOf, yOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import { random } from '../state/random.js';
import { allocateGroup, findRow } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import type { Birth } from './life.js';
import { spawnBatch } from './pool.js';

/** What adds take from the enemy that brings them, which may be dead by the time they come. */
export interface Summoner extends Point {
  z: number;
  radius: number;
  scaling: Scaling;
  /** False if it pays nothing itself: then neither do those that it brings, or they could be farmed for ever. */
  rewards: boolean;
  target: PlayerState | undefined;
}

export function summonerOf(state: WorldState, row: number, target: PlayerState | undefined): Summoner {
  return {
    x: xOf(state, row),
    y: yOf(state, row),
    z: heightOf(state, row),
    radius: typeOf(state, row).radius,
    scaling: scalingOf(state, row),
    rewards: has(state, row, Trait.rewards),
    target,
  };
}

/** Spawns adds evenly round their summoner, on its side of any wall, and sets them on its target. */
export function summonAdds(state: WorldState, summoner: Summoner, spec: Summon, count: number): number[] {
  const { z, scaling, target } = summoner;
  const type = indexOfType(state, spec.enemy);
  const distance = summoner.radius + state.types[type].radius;
  const start = random(state.streams.movement) * FULL_TURN;
  const from = { x: summoner.x, y: summoner.y };
  state.terrain.settle(from);
  const births = Array.from({ length: count }, (_, member): Birth => {
    const place = pointAround(from, start + (member * FULL_TURN) / count, distance);
    state.terrain.slide(from.x, from.y, place);
    return { type, x: place.x, y: place.y, z, scaling, rewards: spec.rewards && summoner.rewards };
  });
  const { ids } = spawnBatch(state, births);
  if (target) for (const id of ids) provoke(state, livingRow(state, id), target, 0);
  return ids;
}

/** Puts enemies on a summoner's list, with these traits. */
export function enlistAdds(state: WorldState, row: number, ids: readonly number[], traits: number): void {
  const { enemies } = state;
  for (const id of ids) {
    const add = livingRow(state, id);
    if (add < 0) continue;
    allocateGroup(enemies, 'summon');
    enemies.adds[row] ??= [];
    enemies.adds[row].push(id);
    setTrait(state, add, traits, true);
    state.summoners.set(id, enemies.id[row]);
  }
}

/** The ids of an enemy's adds, dead ones included. */
export function addsOf({ enemies }: WorldState, row: number): number[] | undefined {
  return enemies.adds.length > 0 ? enemies.adds[row] : undefined;
}

/** The rows of an enemy's living adds. The dead are taken off its list. */
export function livingAdds(state: WorldState, row: number): number[] {
  const rows = addsOf(state, row)
    ?.map((id) => livingRow(state, id))
    .filter((add) => add >= 0);
  if (rows) state.enemies.adds[row] = rows.length > 0 ? rows.map((add) => state.enemies.id[add]) : undefined;
  return rows ?? [];
}

/** Hands those whom a dead add leaves behind to its own summoner, which has the id `heir`. */
export function bequeathAdds(state: WorldState, heir: number, orphans: readonly number[], leftOver: boolean): void {
  const row = findRow(state.enemies, heir);
  if (row < 0 || has(state, row, Trait.gone)) return;
  enlistAdds(state, row, orphans, Trait.add | Trait.inherited | (leftOver ? Trait.leftOver : 0));
}
