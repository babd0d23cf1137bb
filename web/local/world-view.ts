import { EnemyFlag, type EnemyType, FLASH_SECONDS, type World, type WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Look } from '../art/looks.js';
import type { Brush } from '../draw/brush.js';
import type { Effects } from '../draw/effects.js';
import { type Body, paintEnemy, paintFooting, type Standing } from '../draw/enemy-painter.js';
import { paintShockwave, paintShot } from '../draw/projectiles.js';
import { along, bearing, lerp } from '../geometry.js';

const GROWING_SECONDS = 0.35;

/** Draws any local world: its enemies, shots and shockwaves, and what its events look like. */
export class WorldView {
  readonly #kinds: Map<string, { type: EnemyType; look: Look }>;
  /** When each newcomer arrived, until it is full size. */
  readonly #arrivals = new Map<number, number>();

  constructor(
    private readonly world: World,
    private readonly looks: readonly Look[],
    private readonly effects: Effects,
  ) {
    this.#kinds = new Map(world.pack.types.map((type, at) => [type.id, { type, look: looks[at] }]));
  }

  show(event: WorldEvent, brush: Brush): void {
    const { effects, world } = this;
    const kind = this.#kinds.get(
      'type' in event ? event.type : 'id' in event ? (world.enemy(event.id ?? -1)?.type ?? '') : '',
    );
    if (!kind) return;
    const { type, look } = kind;
    if (event.kind === 'spawned' && event.tick > 0) {
      this.#arrivals.set(event.id, world.time);
      effects.ripple(event, type.radius * 3.5, 0, look.color, 0.4);
    } else if (event.kind === 'damaged' && (event.hp > 0 || event.critical)) {
      const head = { x: event.x, y: event.y - (look.upright ? type.radius * 3.3 : 0) };
      const pixels = (event.critical ? 19 : 12) * (look.upright ? 1.6 : 1);
      effects.number(head, event.amount, event.critical ? PALETTE.gold : PALETTE.white, pixels);
    } else if (event.kind === 'healed') {
      const patient = world.enemy(event.id);
      if (patient) effects.ripple(patient, 0, type.radius * 3.5, PALETTE.mint, 0.8, 0.5);
    } else if (event.kind === 'died') {
      effects.burst(event, type.radius * (type.protected ? 1.8 : 1.1), look.color, type.protected ? 30 : 9);
      if (type.protected) brush.camera.shake(9);
    } else if (event.kind === 'teleported') {
      const from = { x: event.fromX, y: event.fromY };
      effects.jump(from, event, type.radius * 1.3, event.cause === 'leash' ? PALETTE.sky : look.color);
    } else if (event.kind === 'telegraphed') {
      this.#warn(event);
    }
  }

  /** With `company`, it and the enemies are drawn from the back to the front. */
  draw(brush: Brush, alpha: number, company?: Standing[]): void {
    const { world, looks } = this;
    const { shockwaves, shots, time } = world;
    for (let at = 0; at < shockwaves.count; at++) {
      const middle = { x: shockwaves.x[at], y: shockwaves.y[at] };
      paintShockwave(brush, middle, shockwaves.radius[at], looks[shockwaves.type[at]].color);
    }
    const bodies = this.#bodiesInView(brush, alpha);
    for (const body of bodies) paintFooting(brush, body, time);
    if (company) {
      const standing = bodies.map((body): Standing => ({ y: body.y, paint: () => paintEnemy(brush, body, time) }));
      for (const { paint } of [...standing, ...company].sort((a, b) => a.y - b.y)) paint();
    } else {
      for (const body of bodies) paintEnemy(brush, body, time);
    }
    for (const { x, y, radius, health, flags, look } of bodies) {
      const worthABar = flags & (EnemyFlag.protected | EnemyFlag.resident) && !(flags & EnemyFlag.boss);
      if (worthABar && health < 1)
        brush.meter(x, y - radius * (look.upright ? 3.5 : 2.9), radius * 3.4, health, PALETTE.gold);
    }
    for (let at = 0; at < shots.count; at++) {
      const [dx, dy] = [shots.x[at] - shots.prevX[at], shots.y[at] - shots.prevY[at]];
      const head = { x: shots.prevX[at] + dx * alpha, y: shots.prevY[at] + dy * alpha };
      paintShot(brush, head, { x: head.x - dx * 4, y: head.y - dy * 4 }, shots.radius[at]);
    }
  }

  #bodiesInView({ camera }: Brush, alpha: number): Body[] {
    const { columns, time } = this.world;
    for (const [id, since] of this.#arrivals) if (time - since >= GROWING_SECONDS) this.#arrivals.delete(id);
    const bodies: Body[] = [];
    for (let at = 0; at < columns.count; at++) {
      const [x, y] = [lerp(columns.prevX[at], columns.x[at], alpha), lerp(columns.prevY[at], columns.y[at], alpha)];
      if (!camera.sees(x, y, columns.radius[at] * 5)) continue;
      const since = this.#arrivals.get(columns.id[at]);
      const big = columns.flags[at] & EnemyFlag.protected || this.world.pack.types[columns.type[at]].forms.length > 1;
      bodies.push({
        id: columns.id[at],
        look: this.looks[columns.type[at]],
        x,
        y,
        radius: columns.radius[at],
        angle: Math.atan2(columns.faceY[at], columns.faceX[at]),
        health: columns.hp[at] / columns.maxHp[at],
        // A big body is hit all the time, and would be white for the whole fight.
        flash: (columns.flash[at] / FLASH_SECONDS) * (big ? 0.45 : 1),
        windup: columns.windup[at],
        grown: since === undefined ? 1 : Math.sqrt((time - since) / GROWING_SECONDS),
        flags: columns.flags[at],
      });
    }
    return bodies;
  }

  /** Shows where an attack will land, for as long as the enemy winds it up. */
  #warn(aim: WorldEvent<string, 'telegraphed'>): void {
    this.effects.add(aim.seconds, (brush, age) => {
      const enemy = this.world.enemy(aim.id);
      const form = enemy && this.#kinds.get(enemy.type)?.type.forms[enemy.phase];
      if (!form) return;
      if (aim.ability === 'shockwave' && form.shockwave) {
        brush.ring(enemy.x, enemy.y, form.shockwave.radius, 1.5, PALETTE.rose, 0.8);
        brush.disc(enemy.x, enemy.y, form.shockwave.radius * age, PALETTE.rose, 0.2);
        return;
      }
      const shot = aim.ability === 'shot' ? form.shot : undefined;
      const length = Math.hypot(aim.x - enemy.x, aim.y - enemy.y) * (shot ? 1.4 : 1);
      const { count, spread } = shot ?? { count: 1, spread: 0 };
      for (let ray = 0; ray < count; ray++) {
        const end = along(enemy, bearing(enemy, aim) + (ray - (count - 1) / 2) * spread, length);
        brush.line(enemy, end, 0.5 + 1.5 * age, PALETTE.rose, 0.12 + 0.5 * age);
      }
      brush.ring(aim.x, aim.y, (18 - 11 * age) * brush.camera.pixel, 1.5, PALETTE.rose, age);
    });
  }
}
