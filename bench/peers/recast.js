// recast-navigation's crowd on a flat navigation mesh. Agents are given velocities, so that no path is planned, and
// its optional steering is off: resolving collisions is the least work by which it keeps them apart.
import { Crowd, init, Raw } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { extentOf, placesOf } from './layout.js';

/** @import { Crowd as Bodies, Simulation } from '../types.js' */

await init();

/** @param {number} reach */
function flatMesh(reach) {
  const corners = [-reach, 0, -reach, -reach, 0, reach, reach, 0, reach, reach, 0, -reach];
  const config = { cs: reach / 32, walkableRadius: 0, maxEdgeLen: 0 };
  const result = generateSoloNavMesh(corners, [0, 1, 2, 0, 2, 3], config);
  if (!result.success) throw new Error(`recast-navigation made no mesh: ${result.error}`);
  return result.navMesh;
}

/**
 * @param {Bodies} bodies
 * @returns {Simulation}
 */
export function start(bodies) {
  const { x, y, radius, speed, tickRate } = bodies;
  const { reach, widest } = extentOf(bodies);
  const crowd = new Crowd(flatMesh(1.1 * reach), { maxAgents: x.length, maxAgentRadius: widest });
  const agents = Array.from(x, (_, index) =>
    crowd.addAgent(
      { x: x[index], y: 0, z: y[index] },
      {
        radius: radius[index],
        maxSpeed: speed,
        maxAcceleration: 10 * speed,
        collisionQueryRange: radius[index] + widest,
        updateFlags: 0,
      },
    ),
  );
  if (agents.some((agent) => agent.state() === 0)) throw new Error('recast-navigation put an agent off its mesh.');

  const velocity = { x: 0, y: 0, z: 0 };
  return {
    step(playerX, playerY) {
      for (const agent of agents) {
        const place = agent.position();
        const dx = playerX - place.x;
        const dz = playerY - place.z;
        const scale = speed / (Math.sqrt(dx * dx + dz * dz) + 1e-12);
        velocity.x = dx * scale;
        velocity.z = dz * scale;
        agent.requestMoveVelocity(velocity);
      }
      crowd.update(1 / tickRate);
    },
    places: () =>
      placesOf(
        bodies,
        agents.map((agent) => [agent.position().x, agent.position().z]),
      ),
  };
}

/** Its WebAssembly memory starts large. A block too big for any gap lands where the part in use ends. */
export function unusedBytes() {
  const end = Raw.Module._malloc(2 ** 22);
  Raw.Module._free(end);
  return Raw.Module.HEAPU8.length - end;
}
