import { definePack } from 'mobwright';

export const RESIDENTS = 10_000;
export const VIEW = 1000;
export const TICK_RATE = 20;
/** As many as fit in the world at the players' density. */
export const MOST_PLAYERS = 2000;
const ENEMIES_IN_VIEW = 100;
const PLAYERS_IN_VIEW = 20;
const PACE = 300;
const ATTACK_RANGE = 150;
/** How far from home a player looks for prey. */
const HAUNT = 600;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A sunflower's seeds: however many are taken, they fill a disc evenly, with `inView` of them in each view. */
function seed(index, inView) {
  const radius = VIEW * Math.sqrt((index + 0.5) / inView);
  return { x: radius * Math.cos(index * GOLDEN_ANGLE), y: radius * Math.sin(index * GOLDEN_ANGLE) };
}

export const homeOf = (characterId) => seed(characterId - 1, PLAYERS_IN_VIEW);

/** Monsters that wander, fight back, drop loot and respawn, at the pace of the `meadow` pack's. */
export function scenePack() {
  const kinds = { slime: { name: 'Slime', hp: 60 }, boar: { name: 'Boar', hp: 100 }, wolf: { name: 'Wolf', hp: 150 } };
  return definePack({
    format: 1,
    name: 'plains',
    tickRate: TICK_RATE,
    viewDistance: VIEW,
    combat: { spread: '20%', critChance: '3%' },
    player: { hp: 5000, radius: 35, speed: 600, damage: 18, attackRange: ATTACK_RANGE, attackInterval: 1, regen: 2 },
    enemyDefaults: {
      ...{ behavior: 'melee', aggro: 'passive', speed: 100, radius: 25, damage: 3, attackInterval: 1.2, xp: 10 },
      drops: [{ item: 2001, chance: '50%' }],
    },
    enemies: kinds,
    spawns: Array.from({ length: RESIDENTS }, (_, index) => ({
      enemy: Object.keys(kinds)[index % 3],
      ...seed(index, ENEMIES_IN_VIEW),
      wanderRadius: 300,
    })),
  });
}

/** The enemy to attack next: the nearest of those near home. */
export function choosePrey(self, home, enemies) {
  const cost = (enemy) => Math.hypot(enemy.x - self.x, enemy.y - self.y);
  let best;
  for (const enemy of enemies) {
    if (Math.hypot(enemy.x - home.x, enemy.y - home.y) <= HAUNT && (!best || cost(enemy) < cost(best))) best = enemy;
  }
  return best;
}

/** A player never stands still: it runs at its prey, then circles it within range. */
export function stride(self, prey, seconds) {
  const [dx, dy] = [prey.x - self.x, prey.y - self.y];
  const near = Math.hypot(dx, dy) < 0.7 * ATTACK_RANGE;
  const heading = Math.atan2(dy, dx) + (near ? Math.PI / 2 : 0);
  const length = PACE * seconds * (near ? 0.4 : 1);
  return { x: self.x + Math.cos(heading) * length, y: self.y + Math.sin(heading) * length };
}
