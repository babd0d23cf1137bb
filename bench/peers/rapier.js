// Rapier's 2D SIMD build: frictionless balls that cannot spin, each given its velocity in every step.
import RAPIER from '@dimforge/rapier2d-simd-compat';
import { placesOf } from './layout.js';

/** @import { Crowd, Simulation } from '../types.js' */

await RAPIER.init();

/**
 * @param {Crowd} crowd
 * @returns {Simulation}
 */
export function start(crowd) {
  const { x, y, radius, speed, tickRate } = crowd;
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.timestep = 1 / tickRate;
  const bodies = Array.from(x, (_, index) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(x[index], y[index]).lockRotations(),
    );
    world.createCollider(RAPIER.ColliderDesc.ball(radius[index]).setFriction(0), body);
    return body;
  });

  const velocity = { x: 0, y: 0 };
  return {
    step(playerX, playerY) {
      for (const body of bodies) {
        const place = body.translation();
        const dx = playerX - place.x;
        const dy = playerY - place.y;
        const scale = speed / (Math.sqrt(dx * dx + dy * dy) + 1e-12);
        velocity.x = dx * scale;
        velocity.y = dy * scale;
        body.setLinvel(velocity, true);
      }
      world.step();
    },
    places: () =>
      placesOf(
        crowd,
        bodies.map((body) => [body.translation().x, body.translation().y]),
      ),
  };
}
