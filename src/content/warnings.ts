/** Finds what is legal but surely a mistake. Only the file loader imports this, so a game's bundle does not hold it. */
import type { EnemyType } from '../sim/pack/enemy-type.js';
import type { Grid, SpawnPoint, WavePhase } from '../sim/pack/tables.js';
import type { Pack } from './pack.js';
import type { Finding, Path } from './problems.js';

type Warn = (message: string, path: Path, onKey?: boolean) => void;

/** Above this there are only seven trillion ids left before they stop being exact numbers. */
const HIGHEST_SOUND_FIRST_ID = 9e15;

function canDraw({ count, minimum, tiers }: WavePhase, { weight, tier, maxAlive }: EnemyType): boolean {
  const tierCounts = !tiers || (tier !== undefined && tiers[tier] > 0);
  return (count[1] > 0 || minimum > 0) && weight > 0 && maxAlive !== 0 && tierCounts;
}

function* unspawnedTypes({ types, spawns, waves }: Pack): Generator<Finding> {
  const spawned = new Set([
    ...spawns.flatMap(({ enemy, rare, count }) => (count > 0 ? [enemy, rare?.enemy] : [])),
    ...(waves?.scheduled ?? []).map(({ enemy }) => enemy),
    ...types.filter((type) => waves?.phases.some((phase) => canDraw(phase, type))).map(({ id }) => id),
  ]);
  const byId = new Map<string | undefined, EnemyType>(types.map((type) => [type.id, type]));
  // A set visits what is added to it meanwhile, so this follows summons of summons.
  for (const id of spawned) {
    const type = byId.get(id);
    for (const carrier of type ? [...type.forms, type.onDeath] : []) spawned.add(carrier?.summon?.enemy);
  }
  for (const { id, weight } of types) {
    if (spawned.has(id)) continue;
    const inWaves = weight > 0 ? 'a wave phase that draws its tier' : 'a weight, for waves';
    const message = `nothing spawns this type; unless your game does, give it a spawn or ${inWaves}`;
    yield { path: ['enemies', id], message, onKey: true };
  }
}

/** True if no free ground lies in the rectangle. Ground outside the grid is free. */
function isWalled(grid: Grid, x: number, y: number, [halfWidth, halfHeight]: SpawnPoint['area'] = [0, 0]): boolean {
  const span = (centre: number, half: number): [first: number, last: number] => {
    const first = Math.floor((centre - half) / grid.cell);
    return [first, Math.max(first, Math.ceil((centre + half) / grid.cell) - 1)];
  };
  const [[left, right], [top, bottom]] = [span(x - grid.x, halfWidth), span(y - grid.y, halfHeight)];
  if (left < 0 || top < 0 || right >= grid.rows[0].length || bottom >= grid.rows.length) return false;
  for (let row = top; row <= bottom; row++) if (grid.rows[row].slice(left, right + 1).includes('.')) return false;
  return true;
}

function warnOfPlaces({ spawns, grid, bounds, player }: Pack, warn: Warn): void {
  const judge = (path: Path, x: number, y: number, area?: SpawnPoint['area']): void => {
    const [halfWidth, halfHeight] = area ?? [0, 0];
    const what = area ? `the whole area round (${x}, ${y})` : `(${x}, ${y})`;
    const outsideX = x + halfWidth < bounds.minX || x - halfWidth > bounds.maxX;
    if (outsideX || y + halfHeight < bounds.minY || y - halfHeight > bounds.maxY) {
      warn(`${what} is outside the bounds; move it in, or widen bounds`, path);
    } else if (grid && isWalled(grid, x, y, area)) warn(`${what} is in a wall; move it to free ground`, path);
  };
  judge(['player', 'start'], player.start.x, player.start.y);
  for (const [index, { x, y, area, patrol = [] }] of spawns.entries()) {
    judge(['spawns', index], x, y, area);
    for (const [point, [x, y]] of patrol.entries()) judge(['spawns', index, 'patrol', point], x, y);
  }
}

function warnOfWaves({ waves, pool, types, source }: Pack, warn: Warn): void {
  if (!waves) return;
  const fit = (least: number, path: Path): void => {
    if (least <= pool.capacity) return;
    warn(`${least} can never fit the pool of ${pool.capacity}; lower it, or raise pool.capacity`, path);
  };
  for (const phase of waves.phases) {
    // The compiled phases are sorted, and no two start together.
    const path = ['waves', 'phases', source.waves?.phases?.findIndex(({ at }) => at === phase.at) ?? 0];
    fit(phase.count[0], [...path, 'count']);
    fit(phase.minimum, [...path, 'minimum']);
    if (phase.count[1] + phase.minimum > 0 && !types.some((type) => canDraw(phase, type))) {
      warn(`this phase has nothing to draw; give a weight to a type${phase.tiers ? ' of its tiers' : ''}`, path);
    }
  }
  for (const [index, { count }] of waves.scheduled.entries()) fit(count[0], ['waves', 'scheduled', index, 'count']);
  for (const { id, group, weight } of types)
    if (group && weight > 0) fit(group.size[0], ['enemies', id, 'group', 'size']);
}

function warnOfLeash({ leash, waves, types, source }: Pack, warn: Warn): void {
  if (!leash) return;
  const beyond = (name: string, radius: number, path: Path): void => {
    const fault = `the leash (${leash.distance}) is shorter than ${name} (${radius})`;
    if (radius > leash.distance)
      warn(`${fault}, so arrivals are leashed at once; raise leash.distance, or narrow the ring`, path);
  };
  beyond('leash.ring', leash.ring[1], ['leash', 'distance']);
  const leashed = types.filter((type) => type.leash === 'teleport' || type.leash === 'despawn');
  if (waves && source.waves?.ring !== undefined && leashed.some(({ spawnRing }) => !spawnRing)) {
    beyond('waves.ring', waves.ring[1], ['waves', 'ring']);
  }
  for (const { id, spawnRing } of leashed)
    if (spawnRing) beyond('spawnRing', spawnRing[1], ['enemies', id, 'spawnRing']);
}

function warnOfIds({ firstId }: Pack, warn: Warn): void {
  if (firstId <= HIGHEST_SOUND_FIRST_ID) return;
  warn(`ids repeat once they pass ${Number.MAX_SAFE_INTEGER}; lower it to ${HIGHEST_SOUND_FIRST_ID} or less`, [
    'firstId',
  ]);
}

/** The warnings of a pack, in groups of one kind. */
export function findWarnings(pack: Pack): Finding[][] {
  const found = [warnOfPlaces, warnOfWaves, warnOfLeash, warnOfIds].map((inspect) => {
    const findings: Finding[] = [];
    inspect(pack, (message, path, onKey) => findings.push({ path, message, onKey }));
    return findings;
  });
  return [...found, [...unspawnedTypes(pack)]];
}
