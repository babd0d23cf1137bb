import { EnemyFlag, type Point } from 'mobwright';
import { distinctColor, PALETTE } from '../art/color.js';
import type { Look } from '../art/looks.js';
import { PROPS } from '../art/props.js';
import type { Brush } from '../draw/brush.js';
import { Effects } from '../draw/effects.js';
import { type Body, paintEnemy, paintFooting } from '../draw/enemy-painter.js';
import { paintIntent } from '../draw/overlay.js';
import { along, bearing, distance, lerp } from '../geometry.js';
import type { Mirror } from './mirror.js';
import type { Actor, News } from './model.js';
import { paintFireflies, paintTurf, standingScenery } from './scenery.js';
import type { Zone } from './zone.js';

/** What drawing remembers of an actor from frame to frame. Times are seconds. */
interface Motion {
  last: Point;
  angle: number;
  appearedAt: number;
  movedAt: number;
  hurtAt: number;
  struckAt: number;
}

const LONG_AGO = -100;

/** Draws a mirrored zone. */
export class MeadowView {
  overlay = false;
  readonly #effects = new Effects();
  readonly #motions = new WeakMap<Actor, Motion>();

  constructor(
    private readonly zone: Zone,
    private readonly brush: Brush,
  ) {}

  /** The radius of the body that is drawn. */
  radiusOf({ type }: Actor): number {
    return (type === undefined ? undefined : this.zone.kinds.get(type)?.radius) ?? this.zone.player.radius * 0.85;
  }

  show(news: News, self: Actor): void {
    const effects = this.#effects;
    effects.now = performance.now() / 1000;
    if (news.kind === 'appeared' || news.kind === 'arrived') {
      this.#motionOf(news.actor).appearedAt = effects.now;
      effects.ripple(news.actor, 0, this.radiusOf(news.actor) * 3, this.#lookOf(news.actor).color, 0.7, 0.45);
    } else if (news.kind === 'hit') {
      const { attacker, victim, amount, critical } = news;
      const color = victim.type === undefined ? PALETTE.rose : critical ? PALETTE.gold : PALETTE.white;
      this.#motionOf(victim).hurtAt = effects.now;
      if (attacker)
        Object.assign(this.#motionOf(attacker), { struckAt: effects.now, angle: bearing(attacker, victim) });
      const clearance = this.radiusOf(victim) * 3.3 + (victim.type === undefined ? -10 : 20) * this.brush.camera.pixel;
      effects.number({ x: victim.x, y: victim.y - clearance }, amount, color, critical ? 32 : 23);
      if (victim.type !== undefined)
        effects.burst(this.#chestOf(victim), this.radiusOf(victim) * 0.45, PALETTE.gold, 5);
      if (critical && (attacker === self || victim === self)) this.brush.camera.shake(5);
    } else if (news.kind === 'died') {
      effects.burst(this.#chestOf(news.victim), this.radiusOf(news.victim), this.#lookOf(news.victim).color, 18);
    } else if (news.kind === 'loot') {
      const from = news.from ?? self;
      const unit = this.zone.player.radius;
      effects.add(0.9, (brush, age) => {
        for (let at = 0; at < news.items.length; at++) {
          const x =
            lerp(from.x, self.x, age * age) + (at - (news.items.length - 1) / 2) * unit * Math.sin(age * Math.PI);
          const y = lerp(from.y, self.y, age * age) - unit * (1 + 12 * age * (1 - age));
          brush.glow(x, y, unit * 1.6, PALETTE.gold, 0.8);
          brush.figure(PROPS.gem, x, y, unit * 0.55, PALETTE.gold);
        }
      });
    }
  }

  draw(mirror: Mirror, destination: Point | undefined): void {
    const { brush, zone } = this;
    const time = performance.now() / 1000;
    this.#effects.now = time;
    paintTurf(brush, zone, time);
    if (this.overlay) this.#drawMinds(mirror);
    const unit = zone.player.radius;
    if (destination)
      brush.ring(destination.x, destination.y, unit * (0.7 + 0.1 * Math.sin(time * 9)), 3, PALETTE.lime, 0.9, 0.5);
    const prey = mirror.actors.get(mirror.target ?? -1);
    if (prey) brush.ring(prey.x, prey.y, this.radiusOf(prey) * 2.2, 4, PALETTE.rose, 0.95, 0.45);

    const standing = standingScenery(brush, zone);
    for (const actor of mirror.actors.values()) {
      const body = this.#bodyOf(actor, time);
      paintFooting(brush, body, time);
      standing.push({ y: actor.y, paint: () => this.#paint(actor, body, time) });
    }
    for (const { paint } of standing.sort((a, b) => a.y - b.y)) paint();
    paintFireflies(brush, zone, time);
    this.#effects.draw(brush);
  }

  #paint(actor: Actor, body: Body, time: number): void {
    const { x, y, radius, angle, look } = body;
    if (actor.health <= 0) {
      this.brush.figure(look.figure, x, y - radius * 0.6, radius * 2, 0x8d93a8, { angle: -Math.PI / 2, alpha: 0.8 });
      return;
    }
    paintEnemy(this.brush, body, time);
    if (actor.type !== undefined) return;
    const side = Math.cos(angle) < 0 ? -1 : 1;
    const swing = Math.min(1, (time - this.#motionOf(actor).struckAt) / 0.3);
    const tilt = -Math.PI / 2 + side * (0.45 + 1.9 * Math.sin(Math.sqrt(swing) * Math.PI));
    const blade = along({ x: x + side * radius * 0.9, y: y - radius * 0.6 }, tilt, radius * 0.6);
    this.brush.figure(PROPS.sword, blade.x, blade.y, radius * 1.35, PALETTE.gold, { angle: tilt });
  }

  #bodyOf(actor: Actor, time: number): Body {
    const motion = this.#motionOf(actor);
    const radius = this.radiusOf(actor);
    const sinceStrike = time - motion.struckAt;
    if (distance(motion.last, actor) > radius * 0.005) {
      motion.movedAt = time;
      if (sinceStrike > 0.4) motion.angle = bearing(motion.last, actor);
      motion.last = { x: actor.x, y: actor.y };
    }
    const lunge = Math.sin(Math.min(1, sinceStrike / 0.25) * Math.PI) * radius * 0.7;
    return {
      id: actor.id,
      look: this.#lookOf(actor),
      ...along(actor, motion.angle, lunge),
      radius,
      angle: motion.angle,
      health: actor.health / actor.maxHealth,
      flash: Math.max(0, 1 - (time - motion.hurtAt) / 0.18) * 0.85,
      windup: 0,
      grown: Math.min(1, Math.sqrt((time - motion.appearedAt) / 0.3)),
      flags: time - motion.movedAt < 0.12 ? EnemyFlag.moving : 0,
    };
  }

  #drawMinds({ actors }: Mirror): void {
    for (const home of this.zone.homes) paintIntent(this.brush, { at: home, home, wanderRadius: home.wanderRadius });
    for (const actor of actors.values()) {
      const kind = actor.type === undefined ? undefined : this.zone.kinds.get(actor.type);
      const target = actors.get(actor.target ?? -1);
      if (kind) paintIntent(this.brush, { at: actor, aggroRange: kind.aggroRange, goal: actor.goal, target });
    }
  }

  #chestOf(actor: Actor): Point {
    return { x: actor.x, y: actor.y - this.radiusOf(actor) * 1.2 };
  }

  #lookOf({ id, type }: Actor): Look {
    const look = type === undefined ? undefined : this.zone.kinds.get(type)?.look;
    return look ?? playerLook(id);
  }

  #motionOf(actor: Actor): Motion {
    const motion = this.#motions.get(actor) ?? {
      last: { x: actor.x, y: actor.y },
      angle: 0,
      appearedAt: LONG_AGO,
      movedAt: LONG_AGO,
      hurtAt: LONG_AGO,
      struckAt: LONG_AGO,
    };
    this.#motions.set(actor, motion);
    return motion;
  }
}

export const playerLook = (id: number): Look => ({ figure: PROPS.wanderer, color: distinctColor(id), upright: true });
