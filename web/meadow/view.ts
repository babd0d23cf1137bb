import { EnemyFlag, type Point } from 'mobwright';
import { distinctColor, PALETTE } from '../art/color.js';
import type { Look } from '../art/looks.js';
import { PROPS } from '../art/props.js';
import type { Brush } from '../draw/brush.js';
import { paintFurnishings } from '../draw/dungeon.js';
import { Effects } from '../draw/effects.js';
import { type Body, paintEnemy, paintFooting } from '../draw/enemy-painter.js';
import { hurtFlash, paintFighter } from '../draw/fighter.js';
import { paintIntent, paintWalls } from '../draw/overlay.js';
import type { Dot } from '../draw/overview.js';
import { paintShockwave, paintShot } from '../draw/projectiles.js';
import { paintFireflies, paintTurf, standingScenery } from '../draw/scenery.js';
import { along, bearing, distance, lerp } from '../geometry.js';
import { SWORD_REACH, type Zone } from '../zone.js';
import type { Mirror } from './mirror.js';
import type { Actor, News } from './model.js';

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
const MOST_HOMES = 300;

/** Draws a mirrored zone. */
export class MeadowView {
  overlay = false;
  readonly #effects = new Effects();
  /** Where each shot was first seen. */
  readonly #muzzles = new WeakMap<Point, Point>();
  readonly #motions = new WeakMap<Actor, Motion>();

  constructor(
    private readonly zone: Zone,
    private readonly brush: Brush,
  ) {}

  /** The radius of the body that is drawn. */
  radiusOf({ type }: Actor): number {
    const { kinds, unit } = this.zone;
    return Math.max(unit * 0.45, (type === undefined ? undefined : kinds.get(type)?.radius) ?? unit * 0.85);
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
      if (attacker && victim.type !== undefined && distance(attacker, victim) > this.zone.unit * SWORD_REACH) {
        const [from, to] = [this.#chestOf(attacker), this.#chestOf(victim)];
        effects.add(0.25, (brush, age) => brush.beam(from, to, this.zone.unit, PALETTE.lime, 1 - age));
      }
      const clearance = this.radiusOf(victim) * 3.3 + (victim.type === undefined ? -10 : 20) * this.brush.camera.pixel;
      effects.number({ x: victim.x, y: victim.y - clearance }, amount, color, critical ? 32 : 23);
      if (victim.type !== undefined)
        effects.burst(this.#chestOf(victim), this.radiusOf(victim) * 0.45, PALETTE.gold, 5);
      if (critical && (attacker === self || victim === self)) this.brush.camera.shake(5);
    } else if (news.kind === 'missed') {
      const { attacker, victim } = news;
      Object.assign(this.#motionOf(attacker), { struckAt: effects.now, angle: bearing(attacker, victim) });
      effects.ripple(victim, 0, this.radiusOf(victim) * 2, PALETTE.white, 0.3, 0.45);
    } else if (news.kind === 'died') {
      effects.burst(this.#chestOf(news.victim), this.radiusOf(news.victim), this.#lookOf(news.victim).color, 18);
    } else if (news.kind === 'loot') {
      const from = news.from ?? self;
      const { unit } = this.zone;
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
    const outdoors = zone.setting === 'field';
    if (outdoors) paintTurf(brush, zone, time);
    else paintFurnishings(brush, zone.plan, time);
    if (this.overlay) this.#drawMinds(mirror);
    const { unit } = zone;
    if (destination)
      brush.ring(destination.x, destination.y, unit * (0.7 + 0.1 * Math.sin(time * 9)), 3, PALETTE.lime, 0.9, 0.5);
    const prey = mirror.actors.get(mirror.target ?? -1);
    if (prey) brush.ring(prey.x, prey.y, this.radiusOf(prey) * 2.2, 4, PALETTE.rose, 0.95, 0.45);

    const standing = outdoors ? standingScenery(brush, zone) : [];
    for (const actor of mirror.actors.values()) {
      if (!brush.camera.sees(actor.x, actor.y, this.radiusOf(actor) * 5)) continue;
      const body = this.#bodyOf(actor, time);
      paintFooting(brush, body, time);
      standing.push({ y: actor.y, paint: () => this.#paint(actor, body, time) });
    }
    for (const { paint } of standing.sort((a, b) => a.y - b.y)) paint();
    if (outdoors) paintFireflies(brush, zone, time);
    this.#drawProjectiles(mirror);
    this.#effects.draw(brush);
  }

  /** For the map. A server tells only of what is near, so rings mark where the rest live. */
  *dots({ actors, self }: Mirror, destination: Point | undefined): Iterable<Dot> {
    const { homes, kinds } = this.zone;
    for (const { x, y, enemy } of homes.slice(0, MOST_HOMES)) {
      yield { x, y, color: kinds.get(enemy)?.look.color ?? PALETTE.rose, hollow: true };
    }
    for (const actor of actors.values()) {
      const person = actor.type === undefined;
      if (actor !== self) yield { ...actor, color: person ? PALETTE.sky : this.#lookOf(actor).color, person };
    }
    if (destination) yield { ...destination, color: PALETTE.lime, hollow: true };
    yield { ...self, color: PALETTE.lime, person: true };
  }

  #paint(actor: Actor, body: Body, time: number): void {
    if (actor.type !== undefined) paintEnemy(this.brush, body, time);
    else paintFighter(this.brush, body, time, PROPS.sword, time - this.#motionOf(actor).struckAt);
  }

  #drawProjectiles({ shots, shockwaves }: Mirror): void {
    const { brush, zone } = this;
    for (const wave of shockwaves) {
      paintShockwave(brush, wave, wave.radius, zone.kinds.get(wave.type)?.look.color ?? PALETTE.rose);
    }
    for (const shot of shots) {
      const muzzle = this.#muzzles.get(shot) ?? { x: shot.x, y: shot.y };
      this.#muzzles.set(shot, muzzle);
      const tail = along(shot, bearing(shot, muzzle), Math.min(distance(shot, muzzle), zone.unit * 3));
      paintShot(brush, shot, tail, shot.radius);
    }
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
      flash: hurtFlash(time - motion.hurtAt),
      windup: 0,
      grown: Math.min(1, Math.sqrt((time - motion.appearedAt) / 0.3)),
      flags: time - motion.movedAt < 0.12 ? EnemyFlag.moving : 0,
    };
  }

  #drawMinds({ actors }: Mirror): void {
    paintWalls(this.brush, this.zone.plan);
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
