// recast-navigation's crowd on a level. Its optional steering is off, and its agents are told where the player is
// only twice a second, so this is the least work by which it hunts and keeps them apart.
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { AGENT, SPEED, TICK_RATE } from '../scenes/storeys.js';

await init();

const [CELL, LAYER] = [0.3, 0.2];

/** @param {import('mobwright').Place} place */
const yUp = ({ x, y, z }) => ({ x, y: z, z: y });

/**
 * @param {ReturnType<typeof import('../scenes/storeys.js').layOutHunt>} hunt
 * @param {number[]} positions Triangles with y up.
 */
export function recastHunters({ starts, walk }, positions) {
  const indices = Array.from({ length: positions.length / 3 }, (_, index) => index);
  const result = generateSoloNavMesh(positions, indices, {
    cs: CELL,
    ch: LAYER,
    walkableSlopeAngle: AGENT.slope,
    walkableRadius: Math.ceil(AGENT.radius / CELL),
    walkableHeight: Math.ceil(AGENT.height / LAYER),
    walkableClimb: Math.floor(AGENT.climb / LAYER),
  });
  if (!result.success) throw new Error(`recast-navigation made no mesh: ${result.error}`);
  const { radius, height } = AGENT;
  const crowd = new Crowd(result.navMesh, { maxAgents: starts.length, maxAgentRadius: radius });
  const body = { radius, height, maxSpeed: SPEED, maxAcceleration: 10 * SPEED, collisionQueryRange: 2 * radius };
  const agents = starts.map((place) => crowd.addAgent(yUp(place), { ...body, updateFlags: 0 }));
  const turns = TICK_RATE / 2;
  let tick = 0;
  return {
    step() {
      const goal = yUp(walk[tick % walk.length]);
      for (let index = tick++ % turns; index < agents.length; index += turns) agents[index].requestMoveTarget(goal);
      crowd.update(1 / TICK_RATE);
    },
  };
}
