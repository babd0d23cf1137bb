import { definePack } from 'mobwright';

/** @import { Point } from '../types.js' */

export const RESIDENTS = 10_000;
export const VIEW = 1000;
export const TICK_RATE = 20;
export const ENEMIES_IN_VIEW = 100;
export const PLAYERS_IN_VIEW = 20;
export const TURN_SECONDS = 0.1;
/** As many as fit in the world at the players' density. */
export const MOST_PLAYERS = 1750;
/** Spawn points within the view distance. Some of their residents are always dead, and some are seen from further. */
const SPAWNS_IN_VIEW = 104;
/** A body is seen from when it comes within the view distance until it passes 110% of that. */
const MEAN_REACH = 1.05;
export const RESPAWN_SECONDS = 5;
const PACE = 300;
const ATTACK_RANGE = 150;
/** How far from home a player looks for prey. */
const HAUNT = 600;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * A sunflower's seeds: however many are taken, they fill a disc evenly, with `inView` of them in each view.
 * @param {number} index
 * @param {number} inView
 */
function seed(index, inView) {
  const radius = VIEW * Math.sqrt((index + 0.5) / inView);
  return { x: radius * Math.cos(index * GOLDEN_ANGLE), y: radius * Math.sin(index * GOLDEN_ANGLE) };
}

/**
 * Where each character lives. A small crowd stands closer, since more of it is at the rim, with a half-empty view.
 * @param {number} crowd
 * @returns {(characterId: number | string) => Point}
 */
export function homes(crowd) {
  let density = PLAYERS_IN_VIEW;
  for (let round = 0; round < 8; round++) {
    const lostToRim = (4 / (3 * Math.PI)) * MEAN_REACH * Math.sqrt(Math.min(1, density / crowd));
    density = (PLAYERS_IN_VIEW + 1) / (MEAN_REACH ** 2 * (1 - lostToRim));
  }
  return (characterId) => seed(Number(characterId) - 1, density);
}

/** With these, a monster in a fight casts about every two seconds: three shots that poison, or a pool of fire. */
const CASTING = /** @type {const} */ ({
  statuses: { poison: { seconds: 3, perSecond: 2 } },
  skills: {
    spit: {
      every: 2,
      telegraph: 0.5,
      do: [{ shot: { count: 3, spread: 0.4, speed: 500, damage: 2, lifetime: 1.5, onHit: [{ status: 'poison' }] } }],
    },
    flames: {
      every: 2,
      telegraph: 0.5,
      chance: 0.3,
      do: [{ area: { at: 'target', radius: 80, seconds: 3, every: 1, do: [{ damage: 2 }] } }],
    },
  },
});

/**
 * Monsters that wander, fight back, drop loot and respawn, at the pace of the `meadow` pack's.
 * @param {boolean} [casting]
 */
export function scenePack(casting = false) {
  const kinds = { slime: { name: 'Slime', hp: 60 }, boar: { name: 'Boar', hp: 100 }, wolf: { name: 'Wolf', hp: 150 } };
  return definePack({
    format: 1,
    name: 'plains',
    tickRate: TICK_RATE,
    viewDistance: VIEW,
    combat: { spread: '20%', critChance: '3%' },
    player: { hp: 5000, radius: 35, speed: 600, damage: 18, attackRange: ATTACK_RANGE, attackInterval: 1, regen: 2 },
    ...(casting && CASTING),
    enemyDefaults: {
      skills: casting ? ['spit', 'flames'] : [],
      behavior: 'melee',
      aggro: 'passive',
      ...{ speed: 100, radius: 25, damage: 3, attackInterval: 1.2, xp: 10 },
      drops: [{ item: 2001, chance: '50%' }],
    },
    enemies: kinds,
    spawns: Array.from({ length: RESIDENTS }, (_, index) => ({
      enemy: /** @type {keyof typeof kinds} */ (Object.keys(kinds)[index % 3]),
      ...seed(index, SPAWNS_IN_VIEW),
      wanderRadius: 300,
      respawn: RESPAWN_SECONDS,
    })),
  });
}

/**
 * The enemy to attack next: the nearest of those near home.
 * @template {Point} Prey
 * @param {Point} self
 * @param {Point} home
 * @param {Iterable<Prey>} enemies
 */
export function choosePrey(self, home, enemies) {
  /** @type {(a: Point, b: Point) => number} */
  const squared = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;
  /** @type {Prey | undefined} */
  let best;
  for (const enemy of enemies) {
    if (squared(enemy, home) <= HAUNT ** 2 && (!best || squared(enemy, self) < squared(best, self))) best = enemy;
  }
  return best;
}

/**
 * A player never stands still: it runs at its prey, then circles it within range.
 * @param {Point} self
 * @param {Point} prey
 * @param {number} seconds
 */
export function stride(self, prey, seconds) {
  const [dx, dy] = [prey.x - self.x, prey.y - self.y];
  const near = Math.hypot(dx, dy) < 0.7 * ATTACK_RANGE;
  const heading = Math.atan2(dy, dx) + (near ? Math.PI / 2 : 0);
  const length = PACE * seconds * (near ? 0.4 : 1);
  return { x: self.x + Math.cos(heading) * length, y: self.y + Math.sin(heading) * length };
}
