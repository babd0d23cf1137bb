import type { Resident } from '../api/views.js';
import { keyAt } from '../population/keys.js';
import { Trait } from '../state/enemies.js';
import { has, indexOfType, spawnPointOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';

export function listResidents(state: WorldState): Resident[] {
  const { enemies } = state;
  const residents: Resident[] = [];
  for (let row = 0; row < enemies.count; row++) {
    const spawn = has(state, row, Trait.resident) && spawnPointOf(state, row);
    if (!spawn) continue;
    const least = spawn.respawn ?? state.types[indexOfType(state, spawn.enemy)].respawn;
    residents.push({
      id: enemies.id[row],
      key: keyAt(spawn, enemies.keyNumber[row]),
      type: spawn.enemy,
      x: spawn.x,
      y: spawn.y,
      respawn: [least, least + spawn.respawnVariance],
    });
  }
  return residents;
}
