// Which moves a player could have made. The game's own physics moves players, so this refuses only the impossible.
import type { Place } from '../../pack/values.js';
import { length } from '../angles.js';
import { JUMP, LEEWAY, type MeshState } from './mesh-state.js';
import { createFooting, NOWHERE } from './walk.js';

/** In agent heights: how far a leap may take a player from the nearest surface, over the map. */
const LEAP = 1.5;
/** Far from any surface, a player must lose this much height for each unit that they go on. */
const FALL = 0.5;
/** It bounds the cost of one very long move. */
const MOST_PROBES = 256;

const near = createFooting();

/** True if a place is within a jump of the surface, or of a link. */
function isSupported({ walker, mesh }: MeshState, place: Place): boolean {
  const { height, radius } = mesh.agent;
  const isBelow = (polygon: number): boolean => {
    const rise = place.z - mesh.surface.heightAt(polygon, place.x, place.y);
    return rise >= -height / 2 && rise <= JUMP * height;
  };
  if (walker.nearest(place, length(LEAP, JUMP) * height, near, isBelow)) {
    if (length(near.x - place.x, near.y - place.y) <= Math.max(LEAP * height, LEEWAY * radius)) return true;
  }
  return mesh.graph.crossings.some(({ from, to, length: span }) => {
    const distanceTo = (end: Place) => length(length(end.x - place.x, end.y - place.y), end.z - place.z);
    return distanceTo(from) + distanceTo(to) <= span + 2 * height;
  });
}

/** True if the surface leads from one place to the other, by a way that is little longer than the straight line. */
function isWalk({ walker, mesh }: MeshState, from: Place, to: Place): boolean {
  const { height, radius } = mesh.agent;
  if (!walker.nearest(from, LEEWAY * radius, near)) return false;
  let { polygon, x, y } = near;
  // Between two reports, a player may have gone round a corner. Sliding along the walls follows them round it.
  for (let leg = 0; leg < 4 && polygon !== NOWHERE; leg++) {
    walker.move(polygon, x, y, to.x, to.y);
    ({ polygon, x, y } = walker.end);
    const rise = to.z - walker.end.z;
    if (length(to.x - x, to.y - y) <= radius / 2) return rise >= -height / 2 && rise <= JUMP * height;
  }
  return false;
}

/** Cuts a move short where it would pass through something solid, or go on through the air. */
export function limitPlayerMove(state: MeshState, from: Place, to: Place): void {
  const { height, radius } = state.mesh.agent;
  const [dx, dy, dz] = [to.x - from.x, to.y - from.y, to.z - from.z];
  const distance = length(length(dx, dy), dz);
  const at = (share: number): Place => ({ x: from.x + dx * share, y: from.y + dy * share, z: from.z + dz * share });
  // Games differ in which part of a character they report, so the line is drawn low enough to suit any of them.
  const lower = height / 4;
  const clear = state.sight(from.x, from.y, to.x, to.y, from.z - lower, to.z - lower);
  const isShort = length(dx, dy) <= 2 * height;
  if (clear < 1 && isShort && isWalk(state, from, to)) return;
  const { walker } = state;
  const start = walker.locate(from.x, from.y, from.z, height / 2);
  const followsGround = start !== NOWHERE && walker.trace(start, from.x, from.y, to.x, to.y) === 1;
  if (followsGround && Math.abs(to.z - walker.end.z) <= height / 2) return;

  let allowed = clear < 1 ? Math.max(0, clear - radius / 4 / distance) : 1;
  if (-dz < FALL * length(dx, dy) || dz > 0) {
    const probes = Math.min(MOST_PROBES, Math.ceil((allowed * distance) / radius));
    let passed = 0;
    while (passed < probes && isSupported(state, at((allowed * (passed + 1)) / probes))) passed++;
    if (passed < probes) allowed *= passed / probes;
  }
  if (allowed < 1) Object.assign(to, at(allowed));
}
