import { ABILITIES } from '../ai/abilities/kit.js';
import type { WorldEvent } from '../api/events.js';
import type { DamageOptions } from '../api/options.js';
import { addsOf, bequeathAdds, summonAdds, summonerOf } from '../population/adds.js';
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
  const orphans = has(state, row, Trait.add) ? [...(addsOf(state, row) ?? [])] : undefined;
  const respawnIn = endLife(state, row);
  if (respawnIn !== undefined) Object.assign(died, { key: keyOf(state, row), respawnIn });
  if (summoner && onDeath.summon) {
    const count = countWithin(state.streams.combat, onDeath.summon.count);
    const parts = summonAdds(state, summoner, onDeath.summon, Math.min(count, onDeath.summon.max ?? count));
    if (orphans) for (const id of parts) orphans.push(id);
  }
  if (orphans) bequeathAdds(state, died.id, orphans);
}
