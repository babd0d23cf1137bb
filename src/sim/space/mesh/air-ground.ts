import type { Spot } from '../../pack/values.js';
import { length } from '../angles.js';
import { clampToBounds, inBounds } from '../shapes.js';
import type { Corner, Way } from '../terrain.js';
import { createFooting, NOWHERE } from './walk.js';
import { WalkGround } from './walk-ground.js';

const landing = createFooting();

/** A level as a flier finds it. It flies straight at what it sees, and follows the walkers' routes to what it does not. */
export class AirGround extends WalkGround {
  override isFree(x: number, y: number, z?: number): boolean {
    return inBounds(this.bounds, x, y) && this.state.sight(x, y, x, y, z, z) === 1;
  }

  override slide(fromX: number, fromY: number, to: Spot, fromZ = 0): void {
    clampToBounds(this.bounds, to);
    const clear = this.state.sight(fromX, fromY, to.x, to.y, fromZ, fromZ);
    const [dx, dy] = [to.x - fromX, to.y - fromY];
    const share = clear === 1 ? 1 : Math.max(0, clear - this.state.mesh.surface.tolerance / length(dx, dy));
    to.x = fromX + dx * share;
    to.y = fromY + dy * share;
    to.z = fromZ;
  }

  override clearShare(fromX: number, fromY: number, toX: number, toY: number, fromZ?: number, toZ?: number): number {
    return this.state.sight(fromX, fromY, toX, toY, fromZ, toZ);
  }

  override canReach(fromX: number, fromY: number, to: Spot, _range: number, fromZ = 0): boolean {
    return this.findWay({ x: fromX, y: fromY, z: fromZ }, to, { x: 0.5, y: 0.5 }) !== 'none';
  }

  override findWay(from: Spot, to: Spot, corner: Corner): Way {
    const { state } = this;
    if (state.sight(from.x, from.y, to.x, to.y, from.z, to.z) === 1) return 'straight';
    const way = super.findWay(from, to, corner);
    const goal = state.footholdOf(to).polygon;
    if (way !== 'none' || goal === NOWHERE) return way;
    // Away from any route, it makes for the nearest ground that has one, if it can see that.
    const leads = (polygon: number): boolean => state.islands.joins(polygon, goal);
    if (!state.walker.nearest(from, Infinity, landing, leads)) return 'none';
    if (state.sight(from.x, from.y, landing.x, landing.y, from.z, landing.z) < 1) return 'none';
    Object.assign(corner, { x: landing.x, y: landing.y, z: landing.z, link: -1 });
    return 'corner';
  }
}
