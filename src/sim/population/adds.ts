import { provoke } from '../ai/threat.js';
import type { Summon } from '../pack/abilities.js';
import type { Point, Scaling } from '../pack/values.js';
import { FULL_TURN } from '../space/angles.js';
import { indexOfType, livingRow, scalingOf, typeOf, xOf, yOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import { random } from '../state/random.js';
import type { WorldState } from '../state/world-state.js';
import type { Birth } from './life.js';
import { pointAround } from './placement.js';
import { spawnBatch } from './pool.js';

/** What adds take from the enemy that brings them, which may be dead by the time they come. */
export interface Summoner extends Point {
  z: number;
  radius: number;
  scaling: Scaling;
  target: PlayerState | undefined;
}

export function summonerOf(state: WorldState, row: number, target: PlayerState | undefined): Summoner {
  return {
    x: xOf(state, row),
    y: yOf(state, row),
    z: state.enemies.z[row],
    radius: typeOf(state, row).radius,
    scaling: scalingOf(state, row),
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
    return { type, x: place.x, y: place.y, z, scaling, rewards: spec.rewards };
  });
  const { ids } = spawnBatch(state, births);
  if (target) for (const id of ids) provoke(state, livingRow(state, id), target, 0);
  return ids;
}
