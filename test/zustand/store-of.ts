import { createEnemyStore } from 'mobwright/zustand';

export const ORIGIN = [0, 0, 0];
export const STEP = 1 / 60;

/** A store, its `getState`, and the states that a subscriber has heard. */
export function storeOf(options = {}) {
  const store = createEnemyStore(options);
  const heard = [];
  store.subscribe((state) => heard.push(state));
  return { store, get: store.getState, heard };
}

/** Instructions for drones in a row, clear of each other and of the origin. */
export function drones(count, rest = {}) {
  return Array.from({ length: count }, (_, at) => ({ typeId: 'FODDER_BASIC', x: 200 + at * 4, z: 0, ...rest }));
}

export function tickFor(get, seconds, position = ORIGIN) {
  for (let left = Math.round(seconds / STEP); left > 0; left--) get().tick(STEP, position);
}

export const idsOf = (get) => get().enemies.map((enemy) => enemy.id);
