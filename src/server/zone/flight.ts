import { type AreaColumns, SHAPES, type ShockwaveColumns, type ShotColumns } from '../../index.js';
import { LONGEST_SECONDS } from '../../wire/events.js';
import { type Course, fly, type Pose } from '../../wire/missiles.js';

export type MissileColumns = ShotColumns | ShockwaveColumns | AreaColumns;

/** A change of heading of more than this many radians in one step is a bounce, not a curve. */
const SHARPEST_TURN = 0.5;
/** How far a beam may point from where clients show it, in radians. */
const HEADING_TOLERANCE = 0.03;
/** How far an area may be from where clients show it, and a shot, as shares of their radii. */
const AREA_TOLERANCE = 0.02;
const SHOT_TOLERANCE = 0.5;

/** The angle from one heading to another, from -π to π. */
function angleBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

function poseOf(columns: MissileColumns, at: number): Pose {
  const { x, y, z, radius } = columns;
  const pose = { x: x[at], y: y[at], z: z[at], radius: radius[at], heading: 0, speed: 0 };
  if ('velocityX' in columns) {
    const dx = columns.velocityX[at];
    const dy = columns.velocityY[at];
    pose.heading = Math.atan2(dy, dx);
    pose.speed = Math.sqrt(dx * dx + dy * dy);
  } else if ('directionX' in columns) pose.heading = Math.atan2(columns.directionY[at], columns.directionX[at]);
  return pose;
}

/**
 * Watches one missile from step to step, and keeps the course that clients fly it by. The rates of that course are
 * measured between two steps, so it needs to know nothing of why a missile curves.
 */
export class Flight {
  /** On the zone's clock, in seconds: when it was last seen, and when it was found to have ended. */
  seenAt: number;
  endedAt: number | undefined;
  #pose: Pose;
  #before: { pose: Pose; at: number } | undefined;
  #seconds = 0;
  readonly #outline: Course['outline'];
  #sent: { course: Course; at: number } | undefined;

  constructor(columns: MissileColumns, at: number, now: number) {
    this.#pose = poseOf(columns, at);
    this.seenAt = now;
    this.observe(columns, at, now);
    if (!('shape' in columns)) return;
    const { shape, innerRadius, angle, width } = columns;
    this.#outline = { kind: SHAPES[shape[at]], innerRadius: innerRadius[at], angle: angle[at], width: width[at] };
  }

  get pose(): Readonly<Pose> {
    return this.#pose;
  }

  /** True once its rates are known, or it is too late to learn them. */
  get measured(): boolean {
    return this.#before !== undefined || this.endedAt !== undefined;
  }

  observe(columns: MissileColumns, at: number, now: number): void {
    if (now > this.seenAt) this.#before = { pose: this.#pose, at: this.seenAt };
    this.#pose = poseOf(columns, at);
    this.#seconds = Math.min(columns.seconds[at], LONGEST_SECONDS);
    this.seenAt = now;
  }

  /** Sets a new course, and returns true, if it has none or clients would show it too far from where it is. */
  correct(unit: number): boolean {
    const pose = this.#pose;
    if (this.#sent) {
      const shown = fly(this.#sent.course, this.seenAt - this.#sent.at);
      const tolerance = Math.max(2 * unit, pose.radius * (pose.speed > 0 ? SHOT_TOLERANCE : AREA_TOLERANCE));
      const error =
        Math.hypot(shown.x - pose.x, shown.y - pose.y, shown.z - pose.z) + Math.abs(shown.radius - pose.radius);
      const turned = this.#outline && Math.abs(angleBetween(shown.heading, pose.heading)) > HEADING_TOLERANCE;
      if (error <= tolerance && !turned) return false;
    }
    this.#sent = { course: this.#measure(), at: this.seenAt };
    return true;
  }

  /** Its course, for a message that is sent `now`. It starts no earlier than `since`. */
  courseAt(now: number, since: number): Course {
    const { course, at } = this.#sent as { course: Course; at: number };
    const from = Math.max(at, since);
    const seconds = (this.endedAt ?? this.seenAt + this.#seconds) - from;
    const { x, y, z, radius, heading, speed } = fly(course, from - at);
    const { climb, growth, turn, accelerate, outline } = course;
    return {
      ago: now - from,
      seconds: Math.max(0, seconds),
      x,
      y,
      z,
      climb,
      radius,
      growth,
      heading,
      turn,
      speed,
      accelerate,
      outline,
    };
  }

  #measure(): Course {
    const pose = this.#pose;
    const before = this.#before?.pose ?? pose;
    const step = this.#before ? this.seenAt - this.#before.at : 1;
    const angle = angleBetween(before.heading, pose.heading);
    const steady = Math.abs(angle) <= SHARPEST_TURN && (before.speed > 0 || pose.speed === 0);
    const [turned, gained] = steady ? [angle, pose.speed - before.speed] : [0, 0];
    // A shot's velocity is that of the step which has just ended, and so half a step old.
    const lead = pose.speed > 0 ? 0.5 : 0;
    return {
      ago: 0,
      seconds: this.#seconds,
      x: pose.x,
      y: pose.y,
      z: pose.z,
      climb: (pose.z - before.z) / step || undefined,
      radius: pose.radius,
      growth: (pose.radius - before.radius) / step,
      heading: pose.heading + lead * turned,
      turn: turned / step,
      speed: pose.speed + lead * gained,
      accelerate: gained / step,
      outline: this.#outline,
    };
  }
}
