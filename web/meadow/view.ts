import { EnemyFlag, type Point } from 'mobwright';
import { distinctColor, PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { Skin } from '../art/skins.js';
import { paintAiDebugInfo, paintWalls } from '../draw/debug-overlay.js';
import { paintDungeonProps } from '../draw/dungeon.js';
import { Effects } from '../draw/effects.js';
import { type Body, paintEnemy, paintShadow } from '../draw/enemy-painter.js';
import { hurtFlash, paintFighter } from '../draw/fighter.js';
import { paintShockwave, paintShot } from '../draw/projectiles.js';
import { paintFireflies, paintGrass, tallScenery } from '../draw/scenery.js';
import { paintArea, paintTelegraph } from '../draw/shapes.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';
import type { Dot } from '../draw/zone-map.js';
import { angleTo, distance, lerp, pointAt } from '../geometry.js';
import { depthBehind } from '../local/player-depth.js';
import { SWORD_REACH, type Zone } from '../zone.js';
import type { Actor, Hazard, ZoneEvent } from './model.js';
import type { RemoteZone } from './remote-zone.js';

/** An actor's animation state. Times are in seconds. */
interface Motion {
  last: Point;
  angle: number;
  appearedAt: number;
  movedAt: number;
  hurtAt: number;
  struckAt: number;
}

const LONG_AGO = -100;
const MAX_HOMES = 300;

const colorOf = ({ friendly }: Hazard): number => (friendly ? PALETTE.mint : PALETTE.rose);

/** Draws a served zone. */
export class MeadowView {
  overlay = false;
  readonly #effects = new Effects();
  /** Where each shot was first seen. */
  readonly #muzzles = new WeakMap<Point, Point>();
  readonly #motions = new WeakMap<Actor, Motion>();

  constructor(
    private readonly zone: Zone,
    private readonly batch: SpriteBatch,
  ) {}

  /** The radius of the body that is drawn. */
  radiusOf({ type }: Actor): number {
    const { kinds, unit } = this.zone;
    return Math.max(unit * 0.45, (type === undefined ? undefined : kinds.get(type)?.radius) ?? unit * 0.85);
  }

  show(event: ZoneEvent, self: Actor): void {
    const effects = this.#effects;
    effects.now = performance.now() / 1000;
    if (event.kind === 'appeared' || event.kind === 'arrived') {
      this.#motionOf(event.actor).appearedAt = effects.now;
      effects.ripple(event.actor, 0, this.radiusOf(event.actor) * 3, this.#skinOf(event.actor).color, 0.7, 0.45);
    } else if (event.kind === 'hit') {
      const { attacker, victim, amount, critical } = event;
      const color = victim.type === undefined ? PALETTE.rose : critical ? PALETTE.gold : PALETTE.white;
      this.#motionOf(victim).hurtAt = effects.now;
      if (attacker)
        Object.assign(this.#motionOf(attacker), { struckAt: effects.now, angle: angleTo(attacker, victim) });
      if (attacker && victim.type !== undefined && distance(attacker, victim) > this.zone.unit * SWORD_REACH) {
        const [from, to] = [this.#chestOf(attacker), this.#chestOf(victim)];
        effects.add(0.25, (batch, age) => batch.beam(from, to, this.zone.unit, PALETTE.lime, 1 - age));
      }
      const clearance = this.radiusOf(victim) * 3.3 + (victim.type === undefined ? -10 : 20) * this.batch.camera.pixel;
      effects.number({ x: victim.x, y: victim.y - clearance }, amount, color, critical ? 32 : 23);
      if (victim.type !== undefined)
        effects.burst(this.#chestOf(victim), this.radiusOf(victim) * 0.45, PALETTE.gold, 5);
      if (critical && (attacker === self || victim === self)) this.batch.camera.shake(5);
    } else if (event.kind === 'missed') {
      const { attacker, victim } = event;
      Object.assign(this.#motionOf(attacker), { struckAt: effects.now, angle: angleTo(attacker, victim) });
      effects.ripple(victim, 0, this.radiusOf(victim) * 2, PALETTE.white, 0.3, 0.45);
    } else if (event.kind === 'blasted') {
      effects.blast(event.shape, colorOf(event));
    } else if (event.kind === 'died') {
      effects.burst(this.#chestOf(event.victim), this.radiusOf(event.victim), this.#skinOf(event.victim).color, 18);
    } else if (event.kind === 'loot') {
      const from = event.from ?? self;
      const { unit } = this.zone;
      effects.add(0.9, (batch, age) => {
        for (let at = 0; at < event.items.length; at++) {
          const x =
            lerp(from.x, self.x, age * age) + (at - (event.items.length - 1) / 2) * unit * Math.sin(age * Math.PI);
          const y = lerp(from.y, self.y, age * age) - unit * (1 + 12 * age * (1 - age));
          batch.glow(x, y, unit * 1.6, PALETTE.gold, 0.8);
          batch.sprite(PROPS.gem, x, y, unit * 0.55, PALETTE.gold);
        }
      });
    }
  }

  draw(remote: RemoteZone, destination: Point | undefined): void {
    const { batch, zone } = this;
    const time = performance.now() / 1000;
    this.#effects.now = time;
    const outdoors = zone.setting === 'field';
    if (outdoors) paintGrass(batch, zone, time);
    else paintDungeonProps(batch, zone.plan, time);
    if (this.overlay) this.#drawAiDebug(remote);
    for (const hazard of remote.hazards(performance.now())) {
      if (hazard.progress === undefined) paintArea(batch, hazard.shape, colorOf(hazard), 1);
      else paintTelegraph(batch, hazard.shape, colorOf(hazard), hazard.progress);
    }
    const { unit } = zone;
    if (destination)
      batch.ring(destination.x, destination.y, unit * (0.7 + 0.1 * Math.sin(time * 9)), 3, PALETTE.lime, 0.9, 0.5);
    const targetEnemy = remote.actors.get(remote.target ?? -1);
    if (targetEnemy)
      batch.ring(targetEnemy.x, targetEnemy.y, this.radiusOf(targetEnemy) * 2.2, 4, PALETTE.rose, 0.95, 0.45);

    const sorted = outdoors ? tallScenery(batch, zone) : [];
    for (const actor of remote.actors.values()) {
      if (!batch.camera.isVisible(actor.x, actor.y, this.radiusOf(actor) * 5)) continue;
      const body = this.#bodyOf(actor, time);
      paintShadow(batch, body, time);
      const depth = actor.type === undefined ? depthBehind(remote.self, actor, body.radius) : actor.y;
      sorted.push({ y: depth, paint: () => this.#paint(actor, body, time) });
    }
    for (const { paint } of sorted.sort((a, b) => a.y - b.y)) paint();
    if (outdoors) paintFireflies(batch, zone, time);
    this.#drawProjectiles(remote);
    this.#effects.draw(batch);
  }

  /** The dots for the map. The server sends only nearby enemies, so spawn points are marked with rings too. */
  *dots({ actors, self }: RemoteZone, destination: Point | undefined): Iterable<Dot> {
    const { homes, kinds } = this.zone;
    for (const { x, y, enemy } of homes.slice(0, MAX_HOMES)) {
      yield { x, y, color: kinds.get(enemy)?.skin.color ?? PALETTE.rose, hollow: true };
    }
    for (const actor of actors.values()) {
      const person = actor.type === undefined;
      if (actor !== self) yield { ...actor, color: person ? PALETTE.sky : this.#skinOf(actor).color, person };
    }
    if (destination) yield { ...destination, color: PALETTE.lime, hollow: true };
    yield { ...self, color: PALETTE.lime, person: true };
  }

  #paint(actor: Actor, body: Body, time: number): void {
    if (actor.type !== undefined) paintEnemy(this.batch, body, time);
    else paintFighter(this.batch, body, time, PROPS.sword, time - this.#motionOf(actor).struckAt);
  }

  #drawProjectiles({ shots, shockwaves }: RemoteZone): void {
    const { batch, zone } = this;
    for (const wave of shockwaves) {
      paintShockwave(batch, wave, wave.radius, zone.kinds.get(wave.type)?.skin.color ?? PALETTE.rose);
    }
    for (const shot of shots) {
      const muzzle = this.#muzzles.get(shot) ?? { x: shot.x, y: shot.y };
      this.#muzzles.set(shot, muzzle);
      const tail = pointAt(shot, angleTo(shot, muzzle), Math.min(distance(shot, muzzle), zone.unit * 3));
      paintShot(batch, shot, tail, shot.radius);
    }
  }

  #bodyOf(actor: Actor, time: number): Body {
    const motion = this.#motionOf(actor);
    const radius = this.radiusOf(actor);
    const sinceStrike = time - motion.struckAt;
    if (distance(motion.last, actor) > radius * 0.005) {
      motion.movedAt = time;
      if (sinceStrike > 0.4) motion.angle = angleTo(motion.last, actor);
      motion.last = { x: actor.x, y: actor.y };
    }
    const lunge = Math.sin(Math.min(1, sinceStrike / 0.25) * Math.PI) * radius * 0.7;
    return {
      id: actor.id,
      skin: this.#skinOf(actor),
      ...pointAt(actor, motion.angle, lunge),
      radius,
      angle: motion.angle,
      health: actor.health / actor.maxHealth,
      flash: hurtFlash(time - motion.hurtAt),
      windup: 0,
      spawnScale: Math.min(1, Math.sqrt((time - motion.appearedAt) / 0.3)),
      flags: time - motion.movedAt < 0.12 ? EnemyFlag.moving : 0,
    };
  }

  #drawAiDebug({ actors }: RemoteZone): void {
    paintWalls(this.batch, this.zone.plan);
    for (const home of this.zone.homes)
      paintAiDebugInfo(this.batch, { at: home, home, wanderRadius: home.wanderRadius });
    for (const actor of actors.values()) {
      const kind = actor.type === undefined ? undefined : this.zone.kinds.get(actor.type);
      const target = actors.get(actor.target ?? -1);
      if (kind) paintAiDebugInfo(this.batch, { at: actor, aggroRange: kind.aggroRange, goal: actor.goal, target });
    }
  }

  #chestOf(actor: Actor): Point {
    return { x: actor.x, y: actor.y - this.radiusOf(actor) * 1.2 };
  }

  #skinOf({ id, type }: Actor): Skin {
    const skin = type === undefined ? undefined : this.zone.kinds.get(type)?.skin;
    return skin ?? playerSkin(id);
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

export const playerSkin = (id: number): Skin => ({ sprite: PROPS.wanderer, color: distinctColor(id), upright: true });
