// Keeps the bodies to the level after the kernel has moved them over the map.
import type { Slots } from '../../state/slots.js';
import { length } from '../angles.js';
import { CHASE, FLIES, GHOST, LIVE, MODE_MASK, PAST_CORNER, PHASES, PURSUING, WALK } from '../crowd/flags.js';
import type { CrowdMemory } from '../crowd/memory.js';
import type { MoveReport } from '../crowd/report.js';
import type { Crossing } from '../terrain.js';
import { followPlanes, slideOnFence } from './fences.js';
import type { MeshState } from './mesh-state.js';
import { createFooting, NOWHERE } from './walk.js';

/** The share of the way along a ladder that goes to stepping on or off its top. */
const LADDER_TOP = 0.2;
/** How high a jump arcs above the straight line, as a share of its length. */
const ARC = 0.25;

const nearest = createFooting();

export function collideWithMesh(
  state: MeshState,
  slots: CrowdMemory,
  count: number,
  dt: number,
  report: MoveReport,
): void {
  const { flags, link, gridPlace } = slots;
  const { fences } = state.mesh;
  const listed = followPlanes(fences, slots, count);
  for (let at = 0; at < listed; at++) {
    const slot = gridPlace[at];
    if (!(flags[slot] & LIVE)) continue;
    if (link[slot] >= 0) cross(state.mesh.graph.crossings[link[slot]], slots, slot, dt, report);
    else if (flags[slot] & (GHOST | FLIES | PHASES)) fly(state, slots, slot, dt);
    else if (slideOnFence(fences, slots, slot)) report.noteShift(slots, slot);
    else walk(state, slots, slot, report);
  }
}

function walk({ walker, mesh }: MeshState, slots: Slots, slot: number, report: MoveReport): void {
  const { x, y, z, prevX, prevY, aimX, aimY, flags, polygon } = slots;
  const { end, visited, surface } = walker;
  let start = polygon[slot];
  if (start === NOWHERE) start = walker.locate(prevX[slot], prevY[slot], z[slot], mesh.agent.height / 2);
  let slid = true;
  if (start !== NOWHERE) {
    slid = walker.move(start, prevX[slot], prevY[slot], x[slot], y[slot]);
    // A hunter aims a little past its corner, so it has passed that once it crosses an edge that is near its aim.
    for (let at = 0; at < visited.count && (flags[slot] & MODE_MASK) === WALK; at++) {
      if (surface.beyond(visited.items[at], aimX[slot], aimY[slot]) < 2 * mesh.agent.radius) flags[slot] |= PAST_CORNER;
    }
  } else {
    // It has stopped flying in mid-air, or a door has shut on the end of its link.
    const place = { x: prevX[slot], y: prevY[slot], z: z[slot] };
    Object.assign(end, walker.nearest(place, Infinity, nearest) ? nearest : { ...place, polygon: NOWHERE });
  }
  x[slot] = end.x + 0;
  y[slot] = end.y + 0;
  z[slot] = end.z;
  polygon[slot] = end.polygon;
  if (slid) report.noteShift(slots, slot);
}

/** The share of a link's run that is done when this `share` of its time is. */
function runAt({ kind, from, to }: Crossing, share: number): number {
  if (kind !== 'ladder') return share;
  return to.z > from.z ? Math.max(0, 1 - (1 - share) / LADDER_TOP) : Math.min(1, share / LADDER_TOP);
}

function heightAt(link: Crossing, share: number): number {
  const rise = link.to.z - link.from.z;
  if (link.kind === 'jump') return link.from.z + rise * share + 4 * ARC * link.length * share * (1 - share);
  if (link.kind === 'drop') return link.from.z + rise * share * share;
  return link.from.z + (rise * (share - LADDER_TOP * runAt(link, share))) / (1 - LADDER_TOP);
}

/** Takes a body along its link, whatever the kernel did. It began near the start, and that offset fades on the way. */
function cross(link: Crossing, slots: Slots, slot: number, dt: number, report: MoveReport): void {
  const { x, y, z, prevX, prevY, crossed, crossingRate } = slots;
  const { from, to } = link;
  const before = crossed[slot];
  const after = Math.min(1, before + dt * crossingRate[slot]);
  const fade = (1 - after) / (1 - before);
  const along = (start: number, end: number, was: number): number =>
    end - (end - start) * (1 - runAt(link, after)) + (was - start - (end - start) * runAt(link, before)) * fade;
  x[slot] = along(from.x, to.x, prevX[slot]) + 0;
  y[slot] = along(from.y, to.y, prevY[slot]) + 0;
  z[slot] = after < 1 ? heightAt(link, after) + (z[slot] - heightAt(link, before)) * fade : to.z;
  crossed[slot] = after;
  slots.lastX[slot] = slots.lastY[slot] = 0;
  report.noteShift(slots, slot);
  if (after < 1) return;
  slots.link[slot] = -1;
  slots.crossed[slot] = slots.crossingRate[slot] = 0;
  slots.flags[slot] |= PAST_CORNER;
}

/** Gives a flier the climb that takes it straight to its goal, and stops it at whatever is solid. */
function fly(state: MeshState, slots: Slots, slot: number, dt: number): void {
  const { x, y, z, prevX, prevY, prevZ, flags, target } = slots;
  const { walker, mesh } = state;
  const [fromX, fromY, fromZ] = [prevX[slot], prevY[slot], z[slot]];
  let [dx, dy, dz] = [x[slot] - fromX, y[slot] - fromY, 0];
  const mode = flags[slot] & MODE_MASK;
  const foe = mode !== WALK && (mode === CHASE || flags[slot] & PURSUING) ? target[slot] : -1;
  if (foe >= 0 || mode === WALK) {
    const rise = (foe < 0 ? slots.aimZ[slot] : prevZ[foe]) - fromZ;
    const run = length(
      (foe < 0 ? slots.aimX[slot] : prevX[foe]) - fromX,
      (foe < 0 ? slots.aimY[slot] : prevY[foe]) - fromY,
    );
    const stride = slots.speed[slot] * dt;
    dz = run > Math.max(stride, slots.stopAt[slot] + stride) ? (rise * stride) / run : rise;
    const share = Math.abs(dz) > stride ? stride / Math.abs(dz) : 1;
    [dx, dy, dz] = [dx * share, dy * share, dz * share];
  }
  const floor = walker.locate(fromX + dx, fromY + dy, fromZ, mesh.agent.height / 2);
  const floorZ = floor === NOWHERE ? -Infinity : walker.surface.heightAt(floor, fromX + dx, fromY + dy);
  // A sweeper keeps to the ground, where there is any.
  if (flags[slot] & GHOST ? floor !== NOWHERE : !(flags[slot] & PHASES) && floorZ > fromZ + dz) dz = floorZ - fromZ;
  slots.polygon[slot] = NOWHERE;
  // It looks a little farther than it goes, so that it never ends on the very face of a wall.
  const farther = 1 + mesh.surface.tolerance / (length(length(dx, dy), dz) || 1);
  for (const [alongX, alongY, alongZ] of SLIDES) {
    const [toX, toY, toZ] = [dx * alongX, dy * alongY, dz * alongZ];
    const isClear =
      flags[slot] & (GHOST | PHASES) ||
      alongX + alongY + alongZ === 0 ||
      state.sight(fromX, fromY, fromX + toX * farther, fromY + toY * farther, fromZ, fromZ + toZ * farther) === 1;
    if (!isClear) continue;
    x[slot] = fromX + toX + 0;
    y[slot] = fromY + toY + 0;
    z[slot] = fromZ + toZ;
    return;
  }
}

/** The axes along which a flier tries to move, until one set of them is clear. */
const SLIDES = [
  [1, 1, 1],
  [1, 1, 0],
  [1, 0, 1],
  [0, 1, 1],
  [0, 0, 1],
  [0, 0, 0],
];
