import type { Shape } from '../sim/api/events.js';

/** The kinds of missile: what a skill sends out, which moves, grows or stays, and then ends. */
export const MISSILE_KINDS = ['shot', 'shockwave', 'area'] as const;
export type MissileKind = (typeof MISSILE_KINDS)[number];

/** Where a missile is at one moment, and how it goes on from there. Rates are per second, and angles are radians. */
export interface Course {
  /** How long before this message that moment was. */
  ago: number;
  /** How long after that moment it ends, if nothing stops it. */
  seconds: number;
  x: number;
  y: number;
  z: number;
  radius: number;
  /** How fast its radius grows. */
  growth: number;
  /** The way that it flies, or that a cone or a line points: from +x toward +y. */
  heading: number;
  turn: number;
  speed: number;
  accelerate: number;
  /** How fast `z` changes. Only a shot on a navigation mesh may have this. */
  climb?: number;
  /** Only an area has this. */
  outline?: Pick<Shape, 'kind' | 'innerRadius' | 'angle' | 'width'>;
}

/** What changes as a missile flies. */
export type Pose = Pick<Course, 'x' | 'y' | 'z' | 'radius' | 'heading' | 'speed'>;

/** Below this rate of turn, the formula for a curve loses precision, and the path is as good as straight. */
const SLIGHTEST_TURN = 1e-4;

/** Where a missile is, that many seconds along its course. The server uses it too, to know what its clients show. */
export function fly(course: Course, seconds: number): Pose {
  const { x, y, turn, accelerate } = course;
  const heading = course.heading + turn * seconds;
  const speed = course.speed + accelerate * seconds;
  const z = course.z + (course.climb ?? 0) * seconds;
  const radius = course.radius + course.growth * seconds;
  const [cosFrom, sinFrom] = [Math.cos(course.heading), Math.sin(course.heading)];
  if (Math.abs(turn) < SLIGHTEST_TURN) {
    const distance = ((course.speed + speed) / 2) * seconds;
    return { x: x + cosFrom * distance, y: y + sinFrom * distance, z, radius, heading, speed };
  }
  // The integral of the velocity, whose length and angle each change at a steady rate.
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const dx = (speed * sin - course.speed * sinFrom + (accelerate * (cos - cosFrom)) / turn) / turn;
  const dy = (course.speed * cosFrom - speed * cos + (accelerate * (sin - sinFrom)) / turn) / turn;
  return { x: x + dx, y: y + dy, z, radius, heading, speed };
}
