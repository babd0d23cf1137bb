import type { AttachedZone } from 'mobwright/server';
import type { Character } from './accounts.js';
import type { GameEvents } from './events.js';

export const NOVA_RADIUS = 250;
const DAMAGE = 60;
const COOLDOWN_MS = 1500;
const TAG = 'frost-nova';

/** The game's own skill: it hurts, slows and shoves everything round the caster. Returns why not, if it cannot. */
export function castFrostNova({ world }: AttachedZone, character: Character): string | undefined {
  const caster = world.player(character.id);
  if (!caster?.alive) return 'You are dead';
  if (performance.now() < character.skillReadyAt) return 'Frost Nova is not ready';
  character.skillReadyAt = performance.now() + COOLDOWN_MS;

  // Plain commands on the world. The zone tells clients of the health, the shove and any death.
  for (const id of world.inCircle(caster.x, caster.y, NOVA_RADIUS)) {
    const enemy = world.enemy(id);
    if (!enemy) continue;
    const knockback = { x: (enemy.x - caster.x) / 4, y: (enemy.y - caster.y) / 4 };
    if (world.damage(id, DAMAGE, { by: caster.id, tag: TAG, knockback }) === 'hit') {
      world.applyStatus(id, { kind: 'slow', factor: 0.5, seconds: 3 });
    }
  }
  return undefined;
}

/** Listeners run before the zone's own broadcast, so clients hear of the hit before the death that it causes. */
export function announceNovas(zone: AttachedZone): void {
  zone.on('damaged', ({ id, by, tag, amount }) => {
    if (tag !== TAG) return;
    const hit: GameEvents['skill:hit'] = { skill: TAG, casterId: Number(by), enemyId: id, damage: amount };
    zone.emitNear(id, 'skill:hit', hit);
  });
}
