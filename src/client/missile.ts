import type { ServerPayloads } from '../wire/events.js';
import { type Course, fly, type MissileKind } from '../wire/missiles.js';
import type { RemoteProjectile } from './types.js';

/** A correction is spread over this many milliseconds before it, so that the missile does not jump. */
const BLEND_MS = 100;
/** Limits the memory used while nothing is drawn, as in a hidden browser tab. */
const MAX_COURSES = 64;

type Identity = Pick<ServerPayloads['missile:spawn'], 'missileId' | 'kind' | 'templateId' | 'skill' | 'faction'>;

/**
 * A missile of any kind, which the client flies along its course. Missiles are so short-lived that each appears and
 * disappears at the delayed time that is being drawn (`from` and `until`), rather than when its message arrives.
 */
export class Missile implements RemoteProjectile {
  readonly id: number;
  readonly kind: MissileKind;
  readonly type: string;
  readonly skill: string;
  readonly faction: string;
  readonly outline: Course['outline'];
  x = 0;
  y = 0;
  z = 0;
  radius = 0;
  heading = 0;
  /** Milliseconds, as `performance.now()` counts them. */
  readonly from: number;
  until = Number.POSITIVE_INFINITY;
  /** Oldest first, each with the time from which it holds. */
  readonly #courses: { course: Course; from: number }[] = [];

  constructor({ missileId, kind, templateId, skill, faction }: Identity, course: Course, at: number) {
    this.id = missileId;
    this.kind = kind;
    this.type = templateId;
    this.skill = skill;
    this.faction = faction;
    this.outline = course.outline;
    this.from = at - 1000 * course.ago;
    this.addCourse(course, at);
    this.interpolate(this.from);
  }

  /** `at` is the time of the message that brought it. */
  addCourse(course: Course, at: number): void {
    const from = at - 1000 * course.ago;
    if (this.#courses.push({ course, from }) > MAX_COURSES) this.#courses.shift();
    this.until = from + 1000 * course.seconds;
  }

  interpolate(at: number): void {
    const courses = this.#courses;
    while (courses.length > 1 && courses[1].from <= at) courses.shift();
    const [{ course, from }, next] = courses;
    const pose = fly(course, Math.max(0, at - from) / 1000);
    this.heading = pose.heading;
    const share = next ? Math.max(0, 1 - (next.from - at) / BLEND_MS) : 0;
    const then = share > 0 ? fly(course, (next.from - from) / 1000) : undefined;
    for (const field of ['x', 'y', 'z', 'radius'] as const) {
      this[field] = pose[field] + (then ? share * (next.course[field] - then[field]) : 0);
    }
  }
}
