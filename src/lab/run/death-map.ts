import type { PackTables, Point } from '../../index.js';
import type { DeathPlace } from './results.js';

/** The side of the squares in which deaths are counted. */
export const squareSizeOf = ({ grid, player }: PackTables): number => grid?.cell ?? Math.max(1, player.attackRange);

/** Counts deaths in grid squares, so that its memory grows with the area covered and not with the time played. */
export class DeathMap {
  readonly #squares = new Map<string, DeathPlace>();

  constructor(private readonly pack: PackTables) {}

  add({ x, y }: Point, count = 1): void {
    const side = squareSizeOf(this.pack);
    const middle = (value: number, origin = 0): number => origin + (Math.floor((value - origin) / side) + 0.5) * side;
    const place: DeathPlace = [middle(x, this.pack.grid?.x), middle(y, this.pack.grid?.y), 0];
    const key = `${place}`;
    if (!this.#squares.has(key)) this.#squares.set(key, place);
    (this.#squares.get(key) as DeathPlace)[2] += count;
  }

  get places(): DeathPlace[] {
    return [...this.#squares.values()];
  }
}
