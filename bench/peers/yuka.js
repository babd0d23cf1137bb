// Yuka: vehicles that seek and separate, with its cell-space index for neighbours.
import { CellSpacePartitioning, EntityManager, SeekBehavior, SeparationBehavior, Vector3, Vehicle } from 'yuka';
import { extentOf, placesOf } from './layout.js';

/** @import { Crowd, Simulation } from '../types.js' */

const SEPARATION_WEIGHT = 120;
/** Light vehicles reach their speed within a few steps, as the other engines' bodies do. */
const MASS = 0.1;
/**
 * A query visits every cell and then every vehicle in the near ones: this balances the two.
 * @param {number} count
 */
const cellsAlongSide = (count) => Math.round(2.5 * count ** 0.25);

/**
 * @param {Crowd} crowd
 * @returns {Simulation}
 */
export function start(crowd) {
  const { x, y, radius, speed, tickRate } = crowd;
  const { reach, widest } = extentOf(crowd);
  const cells = cellsAlongSide(x.length);
  const manager = new EntityManager();
  manager.spatialIndex = new CellSpacePartitioning(2 * reach, 1, 2 * reach, cells, 1, cells);

  const target = new Vector3();
  const seek = new SeekBehavior(target);
  const separation = Object.assign(new SeparationBehavior(), { weight: SEPARATION_WEIGHT });
  const vehicles = Array.from(x, (_, index) => {
    const vehicle = new Vehicle();
    vehicle.position.set(x[index], 0, y[index]);
    vehicle.maxSpeed = speed;
    vehicle.mass = MASS;
    vehicle.updateOrientation = false;
    vehicle.updateNeighborhood = true;
    vehicle.neighborhoodRadius = radius[index] + widest;
    // The first behaviour has first claim on the vehicle's force.
    vehicle.steering.add(separation).add(seek);
    manager.add(vehicle);
    return vehicle;
  });

  return {
    step(playerX, playerY) {
      target.set(playerX, 0, playerY);
      manager.update(1 / tickRate);
    },
    places: () =>
      placesOf(
        crowd,
        vehicles.map(({ position }) => [position.x, position.z]),
      ),
  };
}
