import type { Point } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { Skin } from '../art/skins.js';
import { Effects } from '../draw/effects.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';
import { angleTo, clamp, lerp, pointAt } from '../geometry.js';
import { WorldView } from '../local/world-view.js';
import type { Pickup } from './rules/pickups.js';
import type { Run, RunEvent } from './rules/run.js';
import { BLADE_RADIUS, BOLT_SPEED } from './rules/weapons.js';
import { showArenaEvent } from './weapon-effects.js';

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
    const { prevX, prevY } = this.run.ship;
    if (this.#trail.unshift({ x: prevX, y: prevY }) > TRAIL_STEPS) this.#trail.pop();
  }

  show(event: RunEvent): void {
    const { ship, world } = this.run;
    this.#effects.now = world.time;
    if (!('tick' in event)) {
      showArenaEvent(event, ship, this.#effects);
    } else if (event.kind === 'playerHit') {
      this.#hurtAt = world.time;
      this.#effects.number(ship, event.amount, PALETTE.rose, 22);
      this.#effects.burst(ship, 1.6, PALETTE.rose, 6);
      this.batch.camera.shake(clamp(event.amount / 2, 4, 10));
    } else {
      this.#worldView.show(event, this.batch);
    }
  }

  draw(alpha: number, seconds: number): void {
    const { batch } = this;
    const { ship, world, pickups } = this.run;
    const at = { x: lerp(ship.prevX, ship.x, alpha), y: lerp(ship.prevY, ship.y, alpha) };
    batch.camera.follow({ x: at.x + ship.vx * 0.22, y: at.y + ship.vy * 0.22 }, seconds);
    batch.camera.update(seconds || 1);
    this.#effects.now = world.time + alpha / world.pack.tickRate;
    batch.glow(at.x, at.y, 60, 0x4a5cff, 0.28);
    this.#drawBounds();
    for (const pickup of pickups.all) this.#drawPickup(pickup);
    this.#worldView.draw(batch, alpha);
    this.#drawWeapons(at, (alpha - 1) / world.pack.tickRate);
    this.#effects.draw(batch);
    if (this.run.outcome !== 'lost') this.#drawShip(at);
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

  #drawPickup({ kind, x, y, xp }: Pickup): void {
    const sway = Math.sin(this.#effects.now * 4 + x);
    if (kind === 'gem') {
      const color = xp >= 100 ? PALETTE.gold : PALETTE.mint;
      const size = Math.min(3.2, 1.05 + Math.sqrt(xp) * 0.11);
      this.batch.glow(x, y, size * 2.6, color, 0.4);
      this.batch.sprite(PROPS.gem, x, y + sway * 0.25, size, color);
      return;
    }
    const color = kind === 'repair' ? PALETTE.lime : PALETTE.sky;
    this.batch.glow(x, y, 9 + sway, color, 0.6);
    this.batch.sprite(kind === 'repair' ? PROPS.cross : PROPS.magnet, x, y + sway * 0.4, 2.8, color);
  }

  /** `lag` is zero or negative: the time of this frame relative to the last step, in seconds. */
  #drawWeapons(ship: Point, lag: number): void {
    const { batch } = this;
    const { weapons } = this.run;
    for (const bolt of weapons.bolts) {
      const head = pointAt(bolt, bolt.angle, BOLT_SPEED * lag);
      batch.beam(pointAt(head, bolt.angle, -9), head, 3.4, PALETTE.lime, 1);
      batch.beam(pointAt(head, bolt.angle, -4), head, 1.5, PALETTE.white, 1);
    }
    for (const blade of weapons.blades(ship)) {
      const orbit = Math.hypot(blade.x - ship.x, blade.y - ship.y);
      for (let ghost = 3; ghost >= 0; ghost--) {
        const angle = blade.angle - ghost * 0.1;
        const { x, y } = pointAt(ship, angle, orbit);
        if (ghost === 0) batch.glow(x, y, BLADE_RADIUS * 2.2, PALETTE.lime, 0.4);
        batch.sprite(PROPS.blade, x, y, BLADE_RADIUS * 1.15, PALETTE.lime, { angle: angle + 0.9, alpha: 0.4 ** ghost });
      }
    }
    for (const { from, to, radius, progress } of weapons.shells) {
      const arc = (share: number): Point => ({
        x: lerp(from.x, to.x, share),
        y: lerp(from.y, to.y, share) - 70 * share * (1 - share),
      });
      const { x, y } = arc(progress);
      batch.ring(to.x, to.y, radius, 1, PALETTE.ember, progress * 0.5);
      batch.beam(arc(Math.max(0, progress - 0.12)), { x, y }, 3.5, PALETTE.ember, 1);
      batch.glow(x, y, 6, PALETTE.ember, 1);
      batch.disc(x, y, 1.1, PALETTE.gold, 1);
    }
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
    batch.sprite(PROPS.ship, at.x, at.y, 4.4, PALETTE.lime, { angle: ship.angle, alpha: blinking ? 0.4 : 1 });
    if (player.hp < player.maxHp) batch.healthBar(at.x, at.y + 6.5, 8, player.hp / player.maxHp, PALETTE.lime);
    // When the player is badly hurt, point to a repair kit that is off screen.
    const kit = this.run.pickups.all.findLast(({ kind }) => kind === 'repair');
    if (!kit || player.hp > player.maxHp / 2 || batch.camera.isVisible(kit.x, kit.y, 0)) return;
    const angle = angleTo(at, kit);
    const { x, y } = pointAt(at, angle, 26);
    batch.sprite(PROPS.pointer, x, y, 1.8, PALETTE.lime, { angle, alpha: 0.8 });
  }
}
