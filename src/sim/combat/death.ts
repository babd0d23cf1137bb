import { ABILITIES } from '../ai/abilities/kit.js';
import type { WorldEvent } from '../api/events.js';
import type { DamageOptions } from '../api/options.js';
import { bequeathAdds, livingAdds, summonAdds, summonerOf } from '../population/adds.js';
import { keyOf } from '../population/keys.js';
import { endLife } from '../population/life.js';
import { Trait } from '../state/enemies.js';
import { has, heightOf, targetOf, typeOf, xOf, yOf } from '../state/enemy.js';
import { countWithin } from '../state/random.js';
import type { WorldState } from '../state/world-state.js';
import { releaseAttackers } from './engagement.js';
import { settleRewards } from './loot.js';

/** The one death of a life: rewards, `died`, then whatever its type does on death. */
export function kill(state: WorldState, row: number, { by, tag }: DamageOptions): void {
  const { enemies } = state;
  const { id: type, onDeath } = typeOf(state, row);
  const x = xOf(state, row);
  const y = yOf(state, row);
  const died: WorldEvent<string, 'died'> = {
    kind: 'died',
    tick: state.values.tick,
    id: enemies.id[row],
    type,
    x,
    y,
    z: heightOf(state, row),
    ...settleRewards(state, row),
  };
  if (by !== undefined) died.by = by;
  if (tag !== undefined) died.tag = tag;
  state.events.push(died);
  releaseAttackers(state, row, undefined);

  const target = targetOf(state, row);
  if (onDeath?.shockwave) ABILITIES.shockwave.fire(state, row, onDeath.shockwave, died, target);
  if (onDeath?.shot) {
    const aim = target ??
      state.playerIndex.nearest(x, y) ?? { x: x + enemies.headingX[row], y: y + enemies.headingY[row] };
    ABILITIES.shot.fire(state, row, onDeath.shot, aim, target);
  }
  // The parts of a splitter come after it has gone, so that its place in the pool is theirs.
  const summoner = onDeath?.summon && summonerOf(state, row, target);
  const heir = state.summoners.get(died.id);
  const leftOver = has(state, row, Trait.leftOver);
  const adds = livingAdds(state, row);
  const orphans = adds.map((add) => enemies.id[add]);
  const oldParts = adds.filter(
    (add) => has(state, add, Trait.inherited) && typeOf(state, add).id === onDeath?.summon?.enemy,
  );
  const respawnIn = endLife(state, row);
  if (respawnIn !== undefined) Object.assign(died, { key: keyOf(state, row), respawnIn });
  let parts: number[] = [];
  if (summoner && onDeath.summon) {
    const count = countWithin(state.streams.combat, onDeath.summon.count);
    const room = (onDeath.summon.max ?? Number.POSITIVE_INFINITY) - (respawnIn === undefined ? 0 : oldParts.length);
    parts = summonAdds(state, summoner, onDeath.summon, Math.max(0, Math.min(count, room)));
  }
  // A resident keeps its parts on its own list, so that `max` holds over its lives.
  if (respawnIn !== undefined) bequeathAdds(state, died.id, parts, true);
  else if (heir !== undefined) bequeathAdds(state, heir, [...orphans, ...parts], leftOver);
}
