import { callForHelp } from '../ai/assist.js';
import { provoke } from '../ai/threat.js';
import type { WorldEvent } from '../api/events.js';
import type { DamageOptions, DamageResult } from '../api/options.js';
import { FLASH_SECONDS } from '../api/views.js';
import { shove } from '../space/displace.js';
import { due } from '../state/clock.js';
import { emit } from '../state/emit.js';
import { Trait } from '../state/enemies.js';
import { fightOf, has, heightOf, isImmune, typeOf, wake, xOf, yOf } from '../state/enemy.js';
import { allocateGroup } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { addClaim } from './claims.js';
import { kill } from './death.js';
import { enterPhases } from './phases.js';
import { delayRegeneration } from './player-health.js';

export interface Blow extends DamageOptions {
  swing?: true;
}

/** Every hit on a living enemy comes through here, whatever dealt it. */
export function damageEnemy(state: WorldState, row: number, amount: number, blow: Blow): DamageResult {
  const { enemies } = state;
  if (isImmune(state, row) || !passesCooldown(state, row, blow)) return 'immune';
  const dealt = Math.min(amount, enemies.hp[row]);
  enemies.hp[row] -= dealt;
  if (!blow.quiet) announce(state, row, Number.isFinite(amount) ? amount : dealt, blow);
  if (has(state, row, Trait.minded)) {
    enemies.disturbedAt[row] = state.values.time;
    wake(state, row);
  }
  const player = blow.by === undefined ? undefined : state.playerById.get(blow.by);
  if (player) {
    const { assistRange } = typeOf(state, row);
    provoke(state, row, player, dealt);
    if (assistRange > 0) callForHelp(state, row, player, assistRange, true);
    if (dealt > 0) {
      addClaim(state, row, player.id, dealt);
      delayRegeneration(state, player);
    }
  }
  if (enemies.hp[row] === 0) {
    kill(state, row, blow);
    return 'killed';
  }
  const fight = dealt > 0 ? fightOf(state, row) : undefined;
  if (fight) fight.lastBlowAt = state.values.time;
  if (fight && player && fight.unansweredHp === 0) {
    fight.unansweredAt = state.values.time;
    fight.unansweredHp = enemies.hp[row];
  }
  enterPhases(state, row);
  if (blow.knockback) shove(state, row, blow.knockback.x, blow.knockback.y);
  return 'hit';
}

/** False while an earlier hit with this tag protects it; otherwise starts this hit's cooldown. */
function passesCooldown(state: WorldState, row: number, { tag, cooldown }: Blow): boolean {
  if (tag === undefined) return true;
  const cooling = state.enemies.tagCooldowns[row];
  if (cooling?.some((entry) => entry.tag === tag && !due(state, entry.until))) return false;
  if (cooldown) {
    const running = cooling?.filter((entry) => !due(state, entry.until)) ?? [];
    running.push({ tag, until: state.values.time + cooldown });
    allocateGroup(state.enemies, 'tagged');
    state.enemies.tagCooldowns[row] = running;
  }
  return true;
}

function announce(state: WorldState, row: number, amount: number, blow: Blow): void {
  const { enemies, values } = state;
  if (amount > 0) enemies.flashUntil[row] = values.time + FLASH_SECONDS;
  const event: WorldEvent<string, 'damaged'> = {
    kind: 'damaged',
    tick: values.tick,
    id: enemies.id[row],
    type: typeOf(state, row).id,
    x: xOf(state, row),
    y: yOf(state, row),
    z: heightOf(state, row),
    amount,
    hp: enemies.hp[row],
    maxHp: enemies.maxHp[row],
    critical: blow.critical ?? false,
  };
  if (blow.by !== undefined) event.by = blow.by;
  if (blow.tag !== undefined) event.tag = blow.tag;
  if (blow.swing) event.swing = true;
  state.events.push(event);
}

export function healEnemy(state: WorldState, row: number, amount: number): void {
  const { enemies } = state;
  const hp = Math.min(enemies.maxHp[row], enemies.hp[row] + amount);
  if (hp === enemies.hp[row]) return;
  enemies.hp[row] = hp;
  emit(state, 'healed', { id: enemies.id[row], hp });
}
