import type { Place, Spot } from '../../pack/values.js';
import { length } from '../angles.js';
import { enterBox } from './box-tree.js';
import { BYTES_A_NODE, Field } from './field.js';
import { Islands } from './graph.js';
import type { Mesh } from './mesh.js';
import { findPinches, type Pinches } from './pinches.js';
import { createFooting, type Footing, NOWHERE, Walker } from './walk.js';

/** In agent heights: how high the eyes are, and how far above the ground a jump may go. */
const EYE = 0.75;
export const JUMP = 1.5;
/** In agent radii: how far off the mesh one may stand, as against a wall, and still be on it. */
export const LEEWAY = 3;
/** In agent radii. A target's field serves until it leaves its polygon, or a square of this width. */
const GOAL_SQUARE = 4;
/** In agent heights: how far from a place with no route to look for one from which to attack it. */
const VANTAGE_REACH = 5;
/** How many of the nearest polygons are tried for one that sees it, and how many answers are kept. */
const VANTAGE_TRIES = 6;
const MOST_VANTAGES = 256;
/** The fields that are kept take at most this much memory, but there are always a few. */
const CACHE_BYTES = 1 << 25;
const FEWEST_FIELDS = 8;
const MOST_FIELDS = 1024;

const eye = new Float64Array(3);
const gaze = new Float64Array(3);

/** A mesh with its doors as one world has them, and what has been worked out about it since they last changed. */
export class MeshState {
  readonly walker: Walker;
  #shutBoxes: number[] = [];
  #islands: Islands | undefined;
  readonly #pinches = new Map<number, Pinches>();
  /** The one that was used longest ago comes first. */
  readonly #fields = new Map<string, Field>();
  readonly #spareFields: Field[] = [];
  /** The place that `footholdOf` was last asked about, and its answer. Most of a horde has the same goal. */
  readonly #asked = { x: Number.NaN, y: 0.5, z: 0.5 };
  readonly #foothold = createFooting();
  /** The field that was last asked for, and what it leads to. */
  #field: Field | undefined;
  readonly #fieldGoal = { polygon: NOWHERE, x: 0.5, y: 0.5, width: 0.5 };
  readonly #vantages = new Map<string, Place | undefined>();

  constructor(readonly mesh: Mesh) {
    this.walker = new Walker(mesh.surface, mesh.graph.crossings.length);
  }

  /** Shuts exactly the regions that `isShut` names. */
  setDoors(isShut: (name: string) => boolean): void {
    const shut = [...this.mesh.regions].filter(([name]) => isShut(name)).map(([, region]) => region);
    const boxes = shut.flatMap(({ box }) => box);
    if (`${boxes}` === `${this.#shutBoxes}`) return;
    this.#shutBoxes = boxes;
    this.walker.shut.fill(0);
    for (const { polygons, links } of shut) {
      for (const polygon of polygons) this.walker.shut[polygon] = 1;
      for (const link of links) this.walker.shut[this.mesh.surface.count + link] = 1;
    }
    this.#islands = undefined;
    this.#pinches.clear();
    this.#spareFields.push(...this.#fields.values());
    this.#fields.clear();
    this.#field = undefined;
    this.#vantages.clear();
    this.#asked.x = Number.NaN;
  }

  get islands(): Islands {
    this.#islands ??= new Islands(this.mesh.graph, this.walker.shut);
    return this.#islands;
  }

  /** `undefined` for a body that needs no more `width` than the mesh allows for. */
  pinchesFor(width: number): Pinches | undefined {
    if (width <= 0) return undefined;
    const pinches = this.#pinches.get(width) ?? findPinches(this.mesh.surface, this.walker.shut, width);
    this.#pinches.set(width, pinches);
    return pinches;
  }

  /** The share of a segment, between two bodies' feet, along which their eyes have a clear line. */
  sight(fromX: number, fromY: number, toX: number, toY: number, fromZ = 0, toZ = fromZ): number {
    eye[0] = fromX;
    eye[1] = fromY;
    eye[2] = fromZ + EYE * this.mesh.agent.height;
    gaze[0] = toX - fromX;
    gaze[1] = toY - fromY;
    gaze[2] = toZ - fromZ;
    let clear = this.mesh.solid.cast(eye, gaze);
    // A body that leans on a door stands on the very side of its box. It starts and ends a hair away from there.
    const hair = Math.min(0.25, this.mesh.surface.tolerance / 16 / length(gaze[0], gaze[1]));
    for (let axis = 0; axis < 3; axis++) {
      eye[axis] += gaze[axis] * hair;
      gaze[axis] *= 1 - 2 * hair;
    }
    for (let at = 0; at < this.#shutBoxes.length; at += 6) {
      clear = Math.min(clear, enterBox(this.#shutBoxes, at, eye, gaze));
    }
    return clear;
  }

  /** The height of the first solid thing within `depth` below a point, or `undefined`. */
  floorBelow(x: number, y: number, z: number, depth: number): number | undefined {
    eye[0] = x;
    eye[1] = y;
    eye[2] = z;
    gaze[0] = gaze[1] = 0;
    gaze[2] = -depth;
    const share = this.mesh.solid.cast(eye, gaze);
    return share < 1 ? z - share * depth : undefined;
  }

  /**
   * Where a walker should go to get at a place: the surface there, or beside it, or else far below it. The polygon is
   * `NOWHERE` if there is none. The answer lasts until the next call.
   */
  footholdOf({ x, y, z = 0 }: Spot): Footing {
    const asked = this.#asked;
    const foothold = this.#foothold;
    if (asked.x === x && asked.y === y && asked.z === z) return foothold;
    asked.x = x;
    asked.y = y;
    asked.z = z;
    const { walker } = this;
    const { agent, surface } = this.mesh;
    let polygon = walker.locate(x, y, z, agent.height / 2);
    if (polygon === NOWHERE) {
      // Beside a thin wall, the nearest surface may be on its other side.
      const reach = Math.max(LEEWAY * agent.radius, agent.height / 2);
      if (this.#nearestInSight(asked, reach, foothold, Infinity)) return foothold;
      polygon = walker.locate(x, y, z, Infinity, (other) => surface.heightAt(other, x, y) < z);
      if (polygon === NOWHERE) walker.nearest(asked, reach + JUMP * agent.height, foothold);
    }
    if (polygon !== NOWHERE) Object.assign(foothold, { x, y, z: surface.heightAt(polygon, x, y), polygon });
    return foothold;
  }

  /** Sets `out` to the nearest surface within `reach` that sees a place, trying so many polygons that `accepts` passes. */
  #nearestInSight(place: Spot, reach: number, out: Footing, tries: number, accepts = (_: number) => true): boolean {
    const tried = new Set<number>();
    const isNew = (polygon: number): boolean => !tried.has(polygon) && accepts(polygon);
    while (tried.size < tries && this.walker.nearest(place, reach, out, isNew)) {
      if (this.sight(out.x, out.y, place.x, place.y, out.z, place.z ?? 0) === 1) return true;
      tried.add(out.polygon);
    }
    return false;
  }

  /**
   * Where to go from a polygon to attack a place that it has no route to, such as the top of a crate: the nearest
   * ground with a route that sees it, if any is near.
   */
  vantageOf(place: Spot, from: number): Place | undefined {
    const { islands } = this;
    const key = `${islands.of[from]} ${place.x} ${place.y} ${place.z}`;
    if (this.#vantages.has(key)) return this.#vantages.get(key);
    const found = createFooting();
    const reach = VANTAGE_REACH * this.mesh.agent.height;
    const isJoined = (polygon: number): boolean => islands.joins(from, polygon);
    const vantage = this.#nearestInSight(place, reach, found, VANTAGE_TRIES, isJoined) ? found : undefined;
    if (this.#vantages.size === MOST_VANTAGES) this.#vantages.clear();
    this.#vantages.set(key, vantage);
    return vantage;
  }

  /** The ways to a goal, for bodies that need this `width`. */
  fieldFor(goal: Footing, width: number): Field {
    const { graph, agent, surface } = this.mesh;
    const { polygon } = goal;
    const square = GOAL_SQUARE * agent.radius;
    // A wide body must know on which side of each pinch its goal is.
    const pinches = this.pinchesFor(width);
    const grain = pinches?.[polygon] ? agent.radius / 2 : square;
    const x = Math.round(goal.x / grain) * grain;
    const y = Math.round(goal.y / grain) * grain;
    const last = this.#fieldGoal;
    if (this.#field && last.polygon === polygon && last.x === x && last.y === y && last.width === width)
      return this.#field;
    Object.assign(last, { polygon, x, y, width });
    const key = `${polygon} ${x} ${y} ${width}`;
    let field = this.#fields.get(key);
    this.#fields.delete(key);
    if (!field) {
      const most = Math.max(FEWEST_FIELDS, Math.min(MOST_FIELDS, CACHE_BYTES / BYTES_A_NODE / graph.x.length));
      if (this.#fields.size >= most) {
        const [[oldKey, old]] = this.#fields;
        this.#fields.delete(oldKey);
        this.#spareFields.push(old);
      }
      field = this.#spareFields.pop() ?? new Field(graph);
      const squeeze = 64 * (surface.box[3] - surface.box[0] + surface.box[4] - surface.box[1]);
      field.aim({ polygon, x, y, shut: this.walker.shut, pinches, squeeze });
    }
    this.#fields.set(key, field);
    this.#field = field;
    return field;
  }
}
