/** Warns of spawns, patrols, lanes and starting points that lie where nobody can stand, or where no player can get to. */
import type { Pack } from '../../content/pack.js';
import type { Path } from '../../content/problems.js';
import type { Grid, SpawnPoint } from '../../sim/pack/tables.js';
import type { Point, Spot } from '../../sim/pack/values.js';
import { createTerrain } from '../../sim/space/create-terrain.js';
import type { Warn } from './warn.js';

type Area = NonNullable<SpawnPoint['area']>;

/** The search of spawns' areas for ground that players can reach ends after this many places, and warns no further. */
const MAX_SEARCHED = 20_000_000;

/** The cells under a rectangle, row by row. One that reaches beyond the grid has free ground there. */
function* cellsUnder(grid: Grid, { x, y }: Point, [halfWidth, halfHeight]: Area): Generator<string> {
  const span = (centre: number, half: number): [first: number, last: number] => {
    const first = Math.floor((centre - half) / grid.cell);
    return [first, Math.max(first, Math.ceil((centre + half) / grid.cell) - 1)];
  };
  const [[left, right], [top, bottom]] = [span(x - grid.x, halfWidth), span(y - grid.y, halfHeight)];
  if (left < 0 || top < 0 || right >= grid.rows[0].length || bottom >= grid.rows.length) yield '.';
  else for (let row = top; row <= bottom; row++) yield grid.rows[row].slice(left, right + 1);
}

/** The best footing that a rectangle offers. */
function footingIn(grid: Grid | undefined, at: Point, area: Area): 'ground' | 'gap' | 'wall' {
  let footing: 'gap' | 'wall' = 'wall';
  for (const cells of grid ? cellsUnder(grid, at, area) : ['.']) {
    if (cells.includes('.')) return 'ground';
    if (cells.includes('~')) footing = 'gap';
  }
  return footing;
}

/** A pack's terrain as a new world has it. */
export function startingTerrain(pack: Pack): ReturnType<typeof createTerrain> {
  return createTerrain(pack, { values: { doors: {}, regions: [] }, playerPlaces: () => undefined });
}

/** Makes a test for whether a player can walk from the start to some part of a rectangle, by the rules' own routes. */
function reachTest(pack: Pack): (at: Point, area: Area) => boolean {
  const terrain = startingTerrain(pack);
  const { resolution, bounds } = terrain;
  const test = terrain.reachableFrom();
  // On a mesh the test moves the place that it is given.
  const isReached = (place: Spot): boolean => test({ ...place });
  // If the start itself is a bad place, that is the warning to give.
  if (resolution === Infinity || !(terrain.level || isReached(pack.player.start))) return () => true;
  let searched = 0;
  return (at, [halfWidth, halfHeight]) => {
    const settled = { ...at };
    if (terrain.level) terrain.settle(settled);
    if (isReached(settled)) return true;
    const [right, bottom] = [Math.min(bounds.maxX, at.x + halfWidth), Math.min(bounds.maxY, at.y + halfHeight)];
    for (let y = Math.max(bounds.minY, at.y - halfHeight); y < bottom + resolution; y += resolution) {
      for (let x = Math.max(bounds.minX, at.x - halfWidth); x < right + resolution; x += resolution) {
        if (++searched > MAX_SEARCHED || isReached({ x: Math.min(x, right), y: Math.min(y, bottom) })) return true;
      }
    }
    return false;
  };
}

export function warnOfPlaces(pack: Pack, warn: Warn): void {
  const { spawns, grid, bounds, player } = pack;
  const describe = ({ x, y }: Point, area?: Area): string => `${area ? 'the whole area round ' : ''}(${x}, ${y})`;
  /** Returns false if it has warned. */
  const judge = (path: Path, at: Point, area?: Area, moves = 'walk'): boolean => {
    const [halfWidth, halfHeight] = area ?? [0, 0];
    const outsideX = at.x + halfWidth < bounds.minX || at.x - halfWidth > bounds.maxX;
    if (outsideX || at.y + halfHeight < bounds.minY || at.y - halfHeight > bounds.maxY) {
      warn('outside', `${describe(at, area)} is outside the bounds; move it in, or widen bounds`, path);
      return false;
    }
    const footing = footingIn(grid, at, area ?? [0, 0]);
    const holds = footing === 'ground' || moves === 'phase' || (moves === 'fly' && footing === 'gap');
    if (!holds) warn('blocked', `${describe(at, area)} is in a ${footing}; move it to free ground`, path);
    return holds;
  };

  judge(['player', 'start'], player.start);
  const types = new Map(pack.types.map((type) => [type.id, type]));
  let canReach: ReturnType<typeof reachTest> | undefined;
  for (const [index, spawn] of spawns.entries()) {
    const { area, patrol = [] } = spawn;
    const { faction, moves } = types.get(spawn.enemy) ?? {};
    // Players need not get to a tower or a guard of their own, nor to one that can come over gaps to them.
    if (
      judge(['spawns', index], spawn, area, moves) &&
      moves === 'walk' &&
      (spawn.faction ?? faction) !== player.faction
    ) {
      canReach ??= reachTest(pack);
      if (!canReach(spawn, area ?? [0, 0])) {
        const fault = `no player can reach ${describe(spawn)}${area ? ' or its area' : ''} from player.start`;
        warn('unreachable', `${fault}; unless your game opens a door or has another way there, move it`, [
          'spawns',
          index,
        ]);
      }
    }
    for (const [point, [x, y]] of patrol.entries())
      judge(['spawns', index, 'patrol', point], { x, y }, undefined, moves);
  }
  // Any type may take a lane, so a gap in its way need not be a mistake.
  for (const [lane, points] of Object.entries(pack.lanes ?? {})) {
    for (const [point, [x, y]] of points.entries()) judge(['lanes', lane, point], { x, y }, undefined, 'fly');
  }
}
