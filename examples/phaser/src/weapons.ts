import type { Point } from 'mobwright';
import { HERO, type LanternWorld } from './pack';

const ARROW = { every: 0.45, speed: 620, seconds: 0.9, width: 10, damage: 14, pierces: 3, knockback: 12 };
const AURA = { radius: 70, damagePerSecond: 12, slowTo: 0.6 };
const LIGHTNING = { every: 1.5, range: 260, hop: 130, hops: 4, damage: 22, stun: 0.4 };

export interface Arrow extends Point {
  /** Where it was before the last step, for smooth drawing. */
  was?: Point;
  /** A unit vector. */
  direction: Point;
  secondsLeft: number;
  piercesLeft: number;
}

/** Plain data, so that it can be saved as JSON. */
export interface Weapons {
  level: number;
  arrows: Arrow[];
  arrowIn: number;
  lightningIn: number;
  /** The points that the last lightning bolt passed through. */
  bolt: Point[];
}

export const newWeapons = (): Weapons => ({ level: 1, arrows: [], arrowIn: 0, lightningIn: 0, bolt: [] });
export const auraRadius = ({ level }: Weapons): number => AURA.radius + 5 * level;
/** Seconds since the last lightning. */
export const boltAge = ({ lightningIn }: Weapons): number => LIGHTNING.every - lightningIn;

export function fireWeapons(world: LanternWorld, weapons: Weapons, hero: Point, dt: number): void {
  fireArrow(world, weapons, hero, dt);
  weapons.arrows = weapons.arrows.filter((arrow) => flyArrow(world, weapons, arrow, dt));
  burnAura(world, weapons, hero, dt);
  strikeLightning(world, weapons, hero, dt);
}

const power = ({ level }: Weapons): number => 0.9 + level / 10;

function fireArrow(world: LanternWorld, weapons: Weapons, { x, y }: Point, dt: number): void {
  weapons.arrowIn -= dt;
  if (weapons.arrowIn > 0) return;
  const id = world.nearest(x, y, ARROW.speed * ARROW.seconds);
  const target = id === undefined ? undefined : world.enemy(id);
  if (!target) return;
  const angle = Math.atan2(target.y - y, target.x - x);
  const direction = { x: Math.cos(angle), y: Math.sin(angle) };
  weapons.arrows.push({ x, y, direction, secondsLeft: ARROW.seconds, piercesLeft: ARROW.pierces + weapons.level });
  weapons.arrowIn = ARROW.every;
}

/** Moves an arrow one step and hits every enemy on its path, nearest first. Returns false once it is used up. */
function flyArrow(world: LanternWorld, weapons: Weapons, arrow: Arrow, dt: number): boolean {
  const { x, y, direction } = arrow;
  arrow.was = { x, y };
  arrow.x += direction.x * ARROW.speed * dt;
  arrow.y += direction.y * ARROW.speed * dt;
  arrow.secondsLeft -= dt;
  const knockback = { x: direction.x * ARROW.knockback, y: direction.y * ARROW.knockback };
  for (const id of world.alongSegment(x, y, arrow.x, arrow.y, ARROW.width)) {
    // The cooldown keeps an arrow from hitting again in each step that it spends inside one body.
    const result = world.damage(id, ARROW.damage * power(weapons), {
      by: HERO,
      knockback,
      tag: 'arrow',
      cooldown: 0.25,
    });
    if (result !== 'immune' && --arrow.piercesLeft === 0) return false;
  }
  return arrow.secondsLeft > 0;
}

/** The aura: a little damage in every step, `quiet` so that it causes no flash and no event until it kills. */
function burnAura(world: LanternWorld, weapons: Weapons, hero: Point, dt: number): void {
  for (const id of world.inCircle(hero.x, hero.y, auraRadius(weapons))) {
    world.applyStatus(id, { kind: 'slow', factor: AURA.slowTo, seconds: 0.1 });
    world.damage(id, AURA.damagePerSecond * power(weapons) * dt, { by: HERO, quiet: true, tag: 'aura' });
  }
}

/** Chain lightning: from each victim to the nearest enemy that it has not struck yet. */
function strikeLightning(world: LanternWorld, weapons: Weapons, hero: Point, dt: number): void {
  weapons.lightningIn -= dt;
  if (weapons.lightningIn > 0) return;
  const struck: number[] = [];
  const bolt: Point[] = [{ x: hero.x, y: hero.y }];
  while (struck.length < LIGHTNING.hops + weapons.level) {
    const { x, y } = bolt[struck.length];
    const id = world.nearest(x, y, struck.length === 0 ? LIGHTNING.range : LIGHTNING.hop, { exclude: struck });
    const victim = id === undefined ? undefined : world.enemy(id);
    if (!victim) break;
    struck.push(victim.id);
    bolt.push({ x: victim.x, y: victim.y });
    world.applyStatus(victim.id, { kind: 'stun', seconds: LIGHTNING.stun });
    world.damage(victim.id, LIGHTNING.damage * power(weapons), { by: HERO, tag: 'lightning' });
  }
  if (struck.length === 0) return;
  weapons.bolt = bolt;
  weapons.lightningIn = LIGHTNING.every;
}
