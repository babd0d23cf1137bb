import type { Summon } from '../../pack/abilities.js';
import type { Point } from '../../pack/values.js';
import { enlistAdds, livingAdds, summonAdds, summonerOf } from '../../population/adds.js';
import { emit } from '../../state/emit.js';
import { Trait } from '../../state/enemies.js';
import { has, isAlive } from '../../state/enemy.js';
import type { PlayerState } from '../../state/players.js';
import { countWithin } from '../../state/random.js';
import type { WorldState } from '../../state/world-state.js';
import type { Ability } from './ability.js';

/** Adds, up to `max` alive at once. The summoner remembers them, to take them with it at a reset. */
export const summon: Ability<Summon> = {
  aimed: false,
  fire(state: WorldState, row: number, spec: Summon, _aim: Point, victim: PlayerState | undefined): void {
    const { enemies } = state;
    const own = livingAdds(state, row).filter((add) => !has(state, add, Trait.inherited));
    const room = (spec.max ?? Number.POSITIVE_INFINITY) - own.length;
    const count = Math.min(countWithin(state.streams.combat, spec.count), room);
    if (!victim || count <= 0) return;
    const summoner = summonerOf(state, row, victim);
    emit(state, 'fired', { id: enemies.id[row], ability: 'summon', x: summoner.x, y: summoner.y });
    const ids = summonAdds(state, summoner, spec, count);
    if (isAlive(state, row)) enlistAdds(state, row, ids, Trait.add);
  },
};
