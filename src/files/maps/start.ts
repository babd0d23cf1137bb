/**
 * Chooses where players start in a pack that includes a map but has no `player.start`. The default, (0, 0), is the
 * map's corner.
 */
import type { Pack } from '../../content/define-pack.js';
import { type Level, type MapObject, type Point, roundPixels } from './level.js';

/** Matches `Player`, `hero_spawn`, `Start Point`, `info_player_start` and the like, once their separators are gone. */
const PLAYER_MARK =
  /^(info)?((player|hero)\d*(start|spawn)?|start|(start|spawn)(player|hero))(point|pos|position|location)?\d*$/i;
export const HOSTILE = /enem|mob|monster/i;
/**
 * How far from the nearest spawn to start: near enough to see the first monsters, and far enough not to stand among
 * them.
 */
const CLEARANCE_CELLS = 5;
/** A map without walls is searched on a grid with this many cells along its shorter side. */
const OPEN_CELLS = 32;
const MAX_SEARCHED = 4000;
const MAX_SPAWNS = 200;
const SIDES: Point[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

const squaredDistance = (a: Point, b: Point): number => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;

export const marksPlayer = (name: string): boolean => PLAYER_MARK.test(name.replace(/[ _-]/g, ''));

/** The objects that say where players start. An object of the class `enemy` that is named `hero` is none. */
export function playerObjects({ layers }: Level): MapObject[] {
  return layers
    .flatMap((layer) => layer.objects ?? [])
    .filter((object) => marksPlayer(object.class) || (marksPlayer(object.name) && !HOSTILE.test(object.class)));
}

/** Where the level's own object for the player stands, if it has one. */
export function markedStart(level: Level): Point | undefined {
  const [mark] = playerObjects(level);
  try {
    return mark?.placement().at;
  } catch {
    // The player's object is optional, so a mistake in it must not stop the import.
    return undefined;
  }
}

function isOpen({ bounds, grid }: Pack, [x, y]: Point): boolean {
  if (!(x > bounds.minX && x < bounds.maxX && y > bounds.minY && y < bounds.maxY)) return false;
  return (grid?.rows[Math.floor((y - grid.y) / grid.cell)]?.[Math.floor((x - grid.x) / grid.cell)] ?? '.') === '.';
}

/** The middle of the free cell that is nearest to a place. */
function nearestCell(pack: Pack, place: Point): Point | undefined {
  if (!pack.grid) return isOpen(pack, place) ? place : undefined;
  const { x, y, cell, rows } = pack.grid;
  const wanted = Math.max(0, Math.floor((place[0] - x) / cell));
  const nearestInRows = rows.flatMap((text, row) =>
    [text.lastIndexOf('.', wanted), text.indexOf('.', wanted)]
      .filter((column) => column >= 0)
      .map((column): Point => [x + (column + 0.5) * cell, y + (row + 0.5) * cell]),
  );
  return nearestInRows
    .filter((at) => isOpen(pack, at))
    .sort((a, b) => squaredDistance(a, place) - squaredDistance(b, place))[0];
}

/** A roomy place from which one can walk to the spawn that is nearest the middle of the map. */
function nearSpawns(pack: Pack): Point | undefined {
  const { minX, minY, maxX, maxY } = pack.bounds;
  const cell = pack.grid?.cell ?? Math.min(maxX - minX, maxY - minY) / OPEN_CELLS;
  const middle: Point = [(minX + maxX) / 2, (minY + maxY) / 2];
  const spawns = pack.spawns
    .map(({ x, y }): Point => [x, y])
    .sort((a, b) => squaredDistance(a, middle) - squaredDistance(b, middle))
    .slice(0, MAX_SPAWNS);
  const first = nearestCell(pack, spawns.find((spawn) => isOpen(pack, spawn)) ?? spawns[0] ?? middle);
  if (!first) return undefined;
  const placeOf = ([across, down]: Point): Point => [first[0] + across * cell, first[1] + down * cell];
  const queue: Point[] = [[0, 0]];
  const seen = new Set(['0,0']);
  let [best, bestScore] = [first, -1];
  for (let at = 0; at < Math.min(queue.length, MAX_SEARCHED); at++) {
    const [across, down] = queue[at];
    const place = placeOf(queue[at]);
    const open = SIDES.map(([x, y]): Point => [across + x, down + y]).filter((next) => isOpen(pack, placeOf(next)));
    const gap = Math.sqrt(Math.min(...spawns.map((spawn) => squaredDistance(spawn, place)))) / cell;
    const score = Math.min(gap, CLEARANCE_CELLS) + open.length;
    if (score > bestScore) [best, bestScore] = [place, score];
    for (const next of open) if (seen.size < seen.add(`${next}`).size) queue.push(next);
  }
  return best;
}

/** A better start than the pack's own, with the reason, if that is in a wall, on the map's edge or off it. */
export function betterStart(pack: Pack, marked: Point | undefined): { x: number; y: number; why: string } | undefined {
  if (isOpen(pack, [pack.player.start.x, pack.player.start.y])) return undefined;
  const usable = marked && isOpen(pack, marked) ? marked : undefined;
  const place = usable ?? nearSpawns(pack);
  const why = usable ? "where the map's player stands" : 'on open ground';
  return place && { x: roundPixels(place[0]), y: roundPixels(place[1]), why };
}
