import { EnemyFlag, type EnemyType, FLASH_SECONDS, type WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Skin } from '../art/skins.js';
import type { Effects } from '../draw/effects.js';
import { type Body, type DepthSorted, paintEnemy, paintShadow } from '../draw/enemy-painter.js';
import { paintShockwave, paintShot } from '../draw/projectiles.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';
import { angleTo, lerp, pointAt } from '../geometry.js';
import type { DrawnWorld } from './drawn-world.js';
import { noteFate } from './fates.js';

const GROWING_SECONDS = 0.35;

/** Draws any local world: its enemies, shots and shockwaves, and what its events look like. */
export class WorldView {
  readonly #kinds: Map<string, { type: EnemyType; skin: Skin }>;

  constructor(
    private readonly world: DrawnWorld,
    private readonly skins: readonly Skin[],
    private readonly effects: Effects,
  ) {
    this.#kinds = new Map(world.pack.types.map((type, at) => [type.id, { type, skin: skins[at] }]));
  }

  show(event: WorldEvent, batch: SpriteBatch): void {
    const { effects, world } = this;
    noteFate(world, event);
    const kind = this.#kinds.get(
      'type' in event ? event.type : 'id' in event ? (world.enemy(event.id ?? -1)?.type ?? '') : '',
    );
    if (!kind) return;
    const { type, skin } = kind;
    if (event.kind === 'spawned' && event.tick > 0) {
      effects.ripple(event, type.radius * 3.5, 0, skin.color, 0.4);
    } else if (event.kind === 'damaged' && (event.hp > 0 || event.critical)) {
      const head = { x: event.x, y: event.y - (skin.upright ? type.radius * 3.3 : 0) };
      const pixels = (event.critical ? 19 : 12) * (skin.upright ? 1.6 : 1);
      effects.number(head, event.amount, event.critical ? PALETTE.gold : PALETTE.white, pixels);
    } else if (event.kind === 'healed') {
      const patient = world.enemy(event.id);
      if (patient) effects.ripple(patient, 0, type.radius * 3.5, PALETTE.mint, 0.8, 0.5);
    } else if (event.kind === 'died') {
      effects.burst(event, type.radius * (type.protected ? 1.8 : 1.1), skin.color, type.protected ? 30 : 9);
      if (type.protected) batch.camera.shake(9);
    } else if (event.kind === 'teleported') {
      const from = { x: event.fromX, y: event.fromY };
      effects.jump(from, event, type.radius * 1.3, event.cause === 'leash' ? PALETTE.sky : skin.color);
    } else if (event.kind === 'telegraphed') {
      this.#showTelegraph(event);
    }
  }

  /** Draws the world. If `others` is given, such as the players, they and the enemies are depth-sorted together. */
  draw(batch: SpriteBatch, alpha: number, others?: DepthSorted[]): void {
    const { world, skins } = this;
    const { shockwaves, shots, time } = world;
    for (let at = 0; at < shockwaves.count; at++) {
      const middle = { x: shockwaves.x[at], y: shockwaves.y[at] };
      paintShockwave(batch, middle, shockwaves.radius[at], skins[shockwaves.type[at]].color);
    }
    const bodies = this.#bodiesInView(batch, alpha);
    for (const body of bodies) paintShadow(batch, body, time);
    if (others) {
      const sorted = bodies.map((body): DepthSorted => ({ y: body.y, paint: () => paintEnemy(batch, body, time) }));
      for (const { paint } of [...sorted, ...others].sort((a, b) => a.y - b.y)) paint();
    } else {
      for (const body of bodies) paintEnemy(batch, body, time);
    }
    for (const { x, y, radius, health, flags, skin } of bodies) {
      const worthABar = flags & (EnemyFlag.protected | EnemyFlag.resident) && !(flags & EnemyFlag.boss);
      if (worthABar && health < 1)
        batch.healthBar(x, y - radius * (skin.upright ? 3.5 : 2.9), radius * 3.4, health, PALETTE.gold);
    }
    for (let at = 0; at < shots.count; at++) {
      const [dx, dy] = [shots.x[at] - shots.prevX[at], shots.y[at] - shots.prevY[at]];
      const head = { x: shots.prevX[at] + dx * alpha, y: shots.prevY[at] + dy * alpha };
      paintShot(batch, head, { x: head.x - dx * 4, y: head.y - dy * 4 }, shots.radius[at]);
    }
  }

  #bodiesInView({ camera }: SpriteBatch, alpha: number): Body[] {
    const { columns, time } = this.world;
    const bodies: Body[] = [];
    for (let at = 0; at < columns.count; at++) {
      const [x, y] = [lerp(columns.prevX[at], columns.x[at], alpha), lerp(columns.prevY[at], columns.y[at], alpha)];
      if (!camera.isVisible(x, y, columns.radius[at] * 5)) continue;
      const big = columns.flags[at] & EnemyFlag.protected || this.world.pack.types[columns.type[at]].forms.length > 1;
      bodies.push({
        id: columns.id[at],
        skin: this.skins[columns.type[at]],
        x,
        y,
        radius: columns.radius[at],
        angle: Math.atan2(columns.faceY[at], columns.faceX[at]),
        health: columns.hp[at] / columns.maxHp[at],
        // Dim the flash of a big enemy. It is hit constantly, and would otherwise be white for the whole fight.
        flash: (columns.flash[at] / FLASH_SECONDS) * (big ? 0.45 : 1),
        windup: columns.windup[at],
        spawnScale: columns.age[at] === time ? 1 : lerp(0.5, 1, Math.min(1, columns.age[at] / GROWING_SECONDS)),
        flags: columns.flags[at],
      });
    }
    return bodies;
  }

  /** Shows where an attack will land, for as long as the enemy winds it up. */
  #showTelegraph(aim: WorldEvent<string, 'telegraphed'>): void {
    this.effects.add(aim.seconds, (batch, age) => {
      const enemy = this.world.enemy(aim.id);
      const form = enemy && this.#kinds.get(enemy.type)?.type.forms[enemy.phase];
      if (!form) return;
      if (aim.ability === 'shockwave' && form.shockwave) {
        batch.ring(enemy.x, enemy.y, form.shockwave.radius, 1.5, PALETTE.rose, 0.8);
        batch.disc(enemy.x, enemy.y, form.shockwave.radius * age, PALETTE.rose, 0.2);
        return;
      }
      const shot = aim.ability === 'shot' ? form.shot : undefined;
      const length = Math.hypot(aim.x - enemy.x, aim.y - enemy.y) * (shot ? 1.4 : 1);
      const { count, spread } = shot ?? { count: 1, spread: 0 };
      for (let ray = 0; ray < count; ray++) {
        const end = pointAt(enemy, angleTo(enemy, aim) + (ray - (count - 1) / 2) * spread, length);
        batch.line(enemy, end, 0.5 + 1.5 * age, PALETTE.rose, 0.12 + 0.5 * age);
      }
      batch.ring(aim.x, aim.y, (18 - 11 * age) * batch.camera.pixel, 1.5, PALETTE.rose, age);
    });
  }
}
