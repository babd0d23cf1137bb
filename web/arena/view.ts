import type { Point, WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { Skin } from '../art/skins.js';
import { Effects } from '../draw/effects.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';
import { angleTo, clamp, lerp, pointAt } from '../geometry.js';
import { WorldView } from '../local/world-view.js';
import { paintPickups } from './pickups.js';
import type { Run } from './run.js';

const TRAIL_STEPS = 22;

/** Draws a run. */
export class ArenaView {
  readonly #effects = new Effects();
  readonly #worldView: WorldView;
  readonly #trail: Point[] = [];
  #hurtAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly run: Run,
    skins: readonly Skin[],
    private readonly batch: SpriteBatch,
  ) {
    this.#worldView = new WorldView(run.world, skins, this.#effects);
  }

  /** Extends the ship's trail. Call it once for each step. */
  stepped(): void {
    if (this.#trail.unshift(this.run.previous) > TRAIL_STEPS) this.#trail.pop();
  }

  show(event: WorldEvent): void {
    const effects = this.#effects;
    effects.now = this.run.world.time;
    if (event.kind === 'signalled') this.#showSignal(event, this.run.player);
    else if (event.kind === 'playerHit') {
      const { player } = this.run;
      this.#hurtAt = effects.now;
      effects.number(player, event.amount, PALETTE.rose, 22);
      effects.burst(player, 1.6, PALETTE.rose, 6);
      this.batch.camera.shake(clamp(event.amount / 2, 4, 10));
    } else this.#worldView.show(event, this.batch);
  }

  #showSignal({ name, data }: WorldEvent<string, 'signalled'>, ship: Point): void {
    if (name === 'upgraded') this.#effects.ripple(ship, 0, 34, PALETTE.lime, 0.8);
    if (name !== 'collected') return;
    if (data === 'gem') this.#effects.ripple(ship, 4, 7, PALETTE.mint, 0.2);
    else this.#effects.ripple(ship, 0, 18, PALETTE.lime);
  }

  draw(alpha: number, seconds: number): void {
    const { batch } = this;
    const { ship, world, player, previous } = this.run;
    const at = { x: lerp(previous.x, player.x, alpha), y: lerp(previous.y, player.y, alpha) };
    batch.camera.follow({ x: at.x + ship.velocity.x * 0.22, y: at.y + ship.velocity.y * 0.22 }, seconds);
    batch.camera.update(seconds || 1);
    this.#effects.now = world.time + alpha / world.pack.tickRate;
    batch.glow(at.x, at.y, 60, 0x4a5cff, 0.28);
    this.#drawBounds();
    paintPickups(batch, world, this.#effects.now);
    this.#worldView.draw(batch, alpha);
    this.#effects.draw(batch);
    if (player.alive) this.#drawShip(at);
  }

  #drawBounds(): void {
    const { minX, minY, maxX, maxY } = this.run.world.pack.bounds;
    const corners = [
      { x: minX, y: minY },
      { x: maxX, y: minY },
      { x: maxX, y: maxY },
      { x: minX, y: maxY },
    ];
    for (const [at, corner] of corners.entries()) this.batch.beam(corner, corners[(at + 1) % 4], 6, PALETTE.violet, 1);
  }

  #drawShip(at: Point): void {
    const { batch } = this;
    const { ship, world, player } = this.run;
    for (const [age, { x, y }] of this.#trail.entries()) {
      const fade = 1 - age / TRAIL_STEPS;
      batch.glow(x, y, (2.4 + 2 * ship.afterburner) * fade + 0.6, PALETTE.lime, fade * 0.4);
    }
    const blinking = world.time - this.#hurtAt < player.immunity && Math.sin(world.time * 40) > 0;
    batch.glow(at.x, at.y, 12, PALETTE.lime, 0.4);
    // The ship is drawn on a patch of dark, or it would be lost among its own weapons.
    batch.disc(at.x, at.y, 5.2, PALETTE.ink, 0.6);
    batch.sprite(PROPS.ship, at.x, at.y, 4.4, PALETTE.lime, {
      angle: Math.atan2(ship.heading.y, ship.heading.x),
      alpha: blinking ? 0.4 : 1,
    });
    if (player.hp < player.maxHp) batch.healthBar(at.x, at.y + 6.5, 8, player.hp / player.maxHp, PALETTE.lime);
    // When the player is badly hurt, point to a repair kit that is off screen.
    const kit = this.run.progress.pickups.findLast(({ kind }) => kind === 'repair');
    if (!kit || player.hp > player.maxHp / 2 || batch.camera.isVisible(kit.x, kit.y, 0)) return;
    const angle = angleTo(at, kit);
    const { x, y } = pointAt(at, angle, 26);
    batch.sprite(PROPS.pointer, x, y, 1.8, PALETTE.lime, { angle, alpha: 0.8 });
  }
}
