import type { Point, World } from 'mobwright';
import type { FloorPlan } from '../floor-plan.js';
import { distance } from '../geometry.js';

export type DoorRule = 'passing' | 'open' | 'barred';

export interface Door extends Point {
  column: number;
  row: number;
  /** True if the door runs left to right, across a corridor that runs up the screen. */
  horizontal: boolean;
  shut: boolean;
}

/**
 * The column and row of each door in the built-in grid. If the pack is edited, any that is no longer in a corridor is
 * skipped.
 */
const DOORWAYS = [
  [7, 3],
  [22, 3],
  [3, 7],
  [15, 7],
  [29, 7],
  [9, 11],
  [15, 16],
];
/** Distances from a door to the nearest party member, in cells. */
const OPENS_WITHIN = 1.5;
const SHUTS_BEYOND = 2.5;
const IN_THE_WAY = 0.85;

/** Opens and shuts the crypt's doors. The engine knows only blocked cells, so this rule belongs to the game. */
export class Doors {
  readonly all: Door[] = [];

  constructor(
    private readonly world: World,
    private readonly plan: FloorPlan,
  ) {
    for (const [column, row] of DOORWAYS) {
      const between = (dx: number, dy: number): boolean =>
        plan.isBlocked(column - dx, row - dy) && plan.isBlocked(column + dx, row + dy);
      if (plan.isBlocked(column, row) || between(1, 0) === between(0, 1)) continue;
      this.all.push({ ...plan.centreOf(column, row), column, row, horizontal: between(1, 0), shut: false });
    }
  }

  step(rule: DoorRule, party: readonly Point[]): void {
    for (const door of this.all) {
      const gap = Math.min(...party.map((member) => distance(member, door))) / this.plan.cell;
      const unused = gap > (door.shut ? OPENS_WITHIN : SHUTS_BEYOND);
      const shut = rule === 'barred' ? door.shut || gap > IN_THE_WAY : rule === 'passing' && unused;
      if (shut !== door.shut) this.world.setBlocked(door.column, door.row, shut);
      door.shut = shut;
      // The party's pathfinding treats a door as a wall only if it is barred. Otherwise it opens as they come near.
      this.plan.setBlocked(door.column, door.row, shut && rule === 'barred');
    }
  }
}
