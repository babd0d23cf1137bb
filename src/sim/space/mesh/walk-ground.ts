import type { Bounds, Place, Spot } from '../../pack/values.js';
import { length } from '../angles.js';
import type { Corner, Ground, Way } from '../terrain.js';
import { NO_NODE } from './field.js';
import { firstCorner } from './funnel.js';
import type { MeshState } from './mesh-state.js';
import { isPinched } from './pinches.js';
import { createFooting, NOWHERE } from './walk.js';

/** In agent radii: how far from a corner of a wall a route passes, beyond the room that the mesh already leaves. */
const MARGIN = 0.25;

const here = createFooting();

/** A navigation mesh as a walker finds it. `width` is how much wider that is than the agent that it was built for. */
export class WalkGround implements Ground {
  readonly obstructed = true;
  readonly resolution: number;

  constructor(
    readonly bounds: Bounds,
    protected readonly state: MeshState,
    /** The players or, while there are none, their start. */
    protected readonly origins: () => readonly Spot[],
    private readonly width = 0,
  ) {
    this.resolution = 2 * state.mesh.agent.radius;
  }

  /** The polygon that a body stands on. */
  protected polygonAt(x: number, y: number, z = 0): number {
    return this.state.walker.locate(x, y, z, this.state.mesh.agent.height / 2);
  }

  isFree(x: number, y: number, z?: number): boolean {
    return (z === undefined ? this.state.walker.locate(x, y, 0) : this.polygonAt(x, y, z)) !== NOWHERE;
  }

  reachableFrom(origins = this.origins()): (place: Spot) => boolean {
    const { state } = this;
    const { islands, walker } = state;
    const polygons = origins.map((origin) => state.footholdOf(origin).polygon).filter((polygon) => polygon !== NOWHERE);
    const goals = [...new Set(polygons.map((polygon) => islands.of[polygon]))];
    const leads = (polygon: number): boolean => goals.some((goal) => islands.joins(polygon, goal));
    return (place) => {
      const { x, y, z = origins[0]?.z ?? 0 } = place;
      const joined = walker.locate(x, y, z, Infinity, leads);
      const polygon = joined === NOWHERE ? walker.locate(x, y, z) : joined;
      if (polygon !== NOWHERE) place.z = walker.surface.heightAt(polygon, x, y);
      return joined !== NOWHERE;
    };
  }

  settle(point: Spot): void {
    if (!this.state.walker.nearest(point, Infinity, here)) return;
    point.x = here.x;
    point.y = here.y;
    point.z = here.z;
  }

  slide(fromX: number, fromY: number, to: Spot, fromZ = 0): void {
    const { end } = this.state.walker;
    this.#trace(fromX, fromY, to.x, to.y, fromZ);
    to.x = end.x;
    to.y = end.y;
    to.z = end.z;
  }

  #trace(fromX: number, fromY: number, toX: number, toY: number, fromZ: number): number {
    const { walker } = this.state;
    const polygon = this.polygonAt(fromX, fromY, fromZ);
    if (polygon !== NOWHERE) return walker.trace(polygon, fromX, fromY, toX, toY);
    Object.assign(walker.end, { x: fromX, y: fromY, z: fromZ, polygon });
    return 0;
  }

  /** With `toZ`, a move that ends on another storey is not clear. */
  clearShare(fromX: number, fromY: number, toX: number, toY: number, fromZ = 0, toZ?: number): number {
    const share = this.#trace(fromX, fromY, toX, toY, fromZ);
    const { walker, mesh } = this.state;
    return share === 1 && Math.abs(walker.end.z - (toZ ?? walker.end.z)) > mesh.agent.height / 2 ? 0 : share;
  }

  canReach(fromX: number, fromY: number, to: Spot, range: number, fromZ = 0): boolean {
    const { state } = this;
    const { z = 0 } = to;
    const serves = (x: number, y: number, atZ: number): boolean =>
      Math.max(length(to.x - x, to.y - y), Math.abs(z - atZ)) <= range && state.sight(x, y, to.x, to.y, atZ, z) === 1;
    const foothold = state.footholdOf(to);
    let polygon = this.polygonAt(fromX, fromY, fromZ);
    // One who is in the middle of a link goes by the nearer end.
    if (polygon === NOWHERE && state.walker.nearest({ x: fromX, y: fromY, z: fromZ }, Infinity, here)) {
      polygon = here.polygon;
    }
    if (foothold.polygon !== NOWHERE && polygon !== NOWHERE && state.islands.joins(polygon, foothold.polygon)) {
      const isThere = foothold.x === to.x && foothold.y === to.y && Math.abs(foothold.z - z) <= state.mesh.agent.climb;
      if (isThere || serves(foothold.x, foothold.y, foothold.z)) return true;
    } else if (range > 0 && polygon !== NOWHERE) {
      const vantage = state.vantageOf(to, polygon);
      if (vantage && serves(vantage.x, vantage.y, vantage.z)) return true;
    }
    return range > 0 && serves(fromX, fromY, fromZ);
  }

  vantageOf(from: Spot, to: Spot): Spot | undefined {
    const polygon = this.polygonAt(from.x, from.y, from.z);
    return polygon === NOWHERE ? undefined : this.state.vantageOf(to, polygon);
  }

  findWay(from: Spot, to: Spot, corner: Corner, smooth = true, polygon = NOWHERE): Way {
    const { state, width } = this;
    const goal = state.footholdOf(to);
    here.x = from.x;
    here.y = from.y;
    here.polygon = polygon === NOWHERE ? this.polygonAt(from.x, from.y, from.z) : polygon;
    if (here.polygon === NOWHERE || goal.polygon === NOWHERE) return 'none';
    if (!state.islands.joins(here.polygon, goal.polygon)) return 'none';
    if (here.polygon === goal.polygon || (smooth && this.#isOpenBetween(goal))) return 'straight';
    const field = state.fieldFor(goal, width);
    const exit = field.exitFrom(here.polygon, here.x, here.y);
    if (exit === NO_NODE) return 'none';
    const margin = MARGIN * state.mesh.agent.radius + width / 2;
    const bend = firstCorner(state.mesh, field, exit, here, goal, margin, smooth, corner);
    // A route that bends where there is no wall may have missed the straight way.
    return bend === 'none' || (bend === 'open' && !smooth && this.#isOpenBetween(goal)) ? 'straight' : 'corner';
  }

  /** True if a body can walk straight from `here` to the goal, on its storey and with room to spare. */
  #isOpenBetween(goal: Place): boolean {
    const { walker, mesh } = this.state;
    if (walker.trace(here.polygon, here.x, here.y, goal.x, goal.y) < 1) return false;
    if (Math.abs(walker.end.z - goal.z) > mesh.agent.height / 2) return false;
    const pinches = this.state.pinchesFor(this.width);
    for (let at = 0; pinches && at < walker.visited.count; at++) {
      if (isPinched(pinches[walker.visited.items[at]], here.x, here.y, goal.x, goal.y)) return false;
    }
    return true;
  }
}
