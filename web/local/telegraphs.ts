import type { PlayerId, WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Effects } from '../draw/effects.js';
import type { PackColors } from '../draw/pack-colors.js';
import { paintTelegraph } from '../draw/shapes.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';
import { angleTo, distance, pointAt } from '../geometry.js';
import type { DrawnWorld } from './drawn-world.js';

type Telegraph = WorldEvent<string, 'telegraphed'>;

const MAX_RAYS = 64;
const FLASH_SECONDS = 0.35;

const casterOf = ({ id, player }: { id: number; player?: PlayerId }): string => `${id} ${player}`;

/** Shows where each attack will land, from the start of its wind-up until it is released or broken, and where it does. */
export class Telegraphs {
  readonly #winding = new Map<string, { event: Telegraph; since: number; color: number }>();

  constructor(
    private readonly world: DrawnWorld,
    private readonly effects: Effects,
    private readonly colors: PackColors,
  ) {}

  show(event: WorldEvent): void {
    if (event.kind === 'telegraphed') {
      const color = this.colors.ofCast(event.ability, this.world.enemy(event.id)?.faction ?? 'players');
      this.#winding.set(casterOf(event), { event, since: this.effects.now, color });
    } else if (event.kind === 'blasted') {
      const { skill, faction, shape } = event;
      this.effects.blast(shape, this.colors.ofCast(this.world.pack.skills[skill]?.id, faction));
    } else if (event.kind === 'fired' || event.kind === 'interrupted') {
      const cast = this.#winding.get(casterOf(event));
      if (cast?.event.ability !== event.ability) return;
      this.#winding.delete(casterOf(event));
      const { shape } = cast.event;
      if (event.kind === 'interrupted') this.effects.ripple(shape, shape.radius, 0, PALETTE.white, FLASH_SECONDS);
    }
  }

  draw(batch: SpriteBatch): void {
    for (const [caster, { event, since, color }] of this.#winding) {
      const progress = (this.effects.now - since) / event.seconds;
      const gone = event.player === undefined && !this.world.enemy(event.id);
      // An event can reach the view a frame late, so a wind-up is kept a little past its end.
      if (gone || progress > 2) this.#winding.delete(caster);
      else if (progress > 1) continue;
      else if (event.ability === 'shot' || event.ability === 'melee') this.#paintAim(batch, event, color, progress);
      else paintTelegraph(batch, event.shape, color, progress);
    }
  }

  /** A swing and a plain `shot` go for a point. The shooter walks on meanwhile, so the rays start from where it is now. */
  #paintAim(batch: SpriteBatch, aim: Telegraph, color: number, progress: number): void {
    const enemy = this.world.enemy(aim.id);
    if (!enemy) return;
    const form = this.world.pack.types.find(({ id }) => id === enemy.type)?.forms[enemy.phase];
    const shot = aim.ability === 'shot' ? form?.shot : undefined;
    const [count, spread] = [Math.min(MAX_RAYS, shot?.count ?? 1), shot?.spread ?? 0];
    for (let ray = 0; ray < count; ray++) {
      const angle = angleTo(enemy, aim) + (ray - (count - 1) / 2) * spread;
      const end = pointAt(enemy, angle, distance(enemy, aim) * (shot ? 1.4 : 1));
      batch.line(enemy, end, 0.5 + 1.5 * progress, color, 0.12 + 0.5 * progress);
    }
    batch.ring(aim.x, aim.y, (18 - 11 * progress) * batch.camera.pixel, 1.5, color, progress);
  }
}
