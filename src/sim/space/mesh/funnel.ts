import { length } from '../angles.js';
import type { Corner } from '../terrain.js';
import { type Field, NO_NODE } from './field.js';
import { LINK_START } from './graph.js';
import type { Mesh } from './mesh.js';
import type { Footing } from './walk.js';

/** In portals. It bounds the cost of finding a corner. */
const LOOK_AHEAD = 48;

/** Which way (bx, by) turns from (ax, ay): positive from +x toward +y, which is called left here. */
const turn = (ax: number, ay: number, bx: number, by: number): number => ax * by - ay * bx;

/**
 * Pulls a string from `from` through the portals on a field's way, which starts with the node `exit`, and sets `corner`
 * to where that first bends. It keeps `margin` from the walls at their ends. False if it runs straight to the goal.
 */
export function firstCorner(
  { surface, graph }: Mesh,
  field: Field,
  exit: number,
  from: Footing,
  goal: Footing,
  margin: number,
  corner: Corner,
): boolean {
  const { startX, startY, tolerance } = surface;
  // The two sides of the funnel, measured from `from`, and the polygons at their ends.
  let leftX = 0;
  let leftY = 0;
  let rightX = 0;
  let rightY = 0;
  let leftPolygon = -1;
  let rightPolygon = -1;
  let bendsLeft = false;
  corner.link = -1;
  for (let node = exit, left = LOOK_AHEAD; ; node = field.next[node], left--) {
    const edge = node === NO_NODE ? LINK_START : graph.edge[node];
    const polygon = node === NO_NODE ? goal.polygon : graph.inner[node];
    let aX = (node === NO_NODE ? goal.x : graph.x[node]) - from.x;
    let aY = (node === NO_NODE ? goal.y : graph.y[node]) - from.y;
    let bX = aX;
    let bY = aY;
    if (edge >= 0) {
      // To one who leaves the polygon that has the edge, its end is on the left.
      const next = surface.nextEdge(polygon, edge);
      const a = field.through[node] === polygon ? edge : next;
      const b = edge + next - a;
      aX = startX[a] - from.x;
      aY = startY[a] - from.y;
      bX = startX[b] - from.x;
      bY = startY[b] - from.y;
      const spanX = bX - aX;
      const spanY = bY - aY;
      const width = length(spanX, spanY);
      const standsOnIt = turn(bX, bY, aX, aY) <= tolerance * width && aX * bX + aY * bY <= tolerance * width;
      if (leftPolygon < 0 && standsOnIt) continue;
      const inset = Math.min(margin / width, 0.5) || 0;
      aX += spanX * inset * graph.startsAtWall[a];
      aY += spanY * inset * graph.startsAtWall[a];
      bX -= spanX * inset * graph.startsAtWall[b];
      bY -= spanY * inset * graph.startsAtWall[b];
    }
    const narrowsRight = rightPolygon < 0 || turn(rightX, rightY, bX, bY) >= 0;
    const narrowsLeft = leftPolygon < 0 || turn(leftX, leftY, aX, aY) <= 0;
    if (leftPolygon >= 0) {
      const pastLeft = narrowsRight && turn(leftX, leftY, bX, bY) > 0;
      const pastRight = narrowsLeft && turn(rightX, rightY, aX, aY) < 0;
      // A goal behind the body is past neither side by these tests, and narrows neither.
      const behind = edge < 0 && !narrowsLeft && !narrowsRight;
      bendsLeft = behind ? length(aX - leftX, aY - leftY) < length(aX - rightX, aY - rightY) : pastLeft;
      if (pastLeft || pastRight || behind) break;
    }
    if (narrowsRight) {
      rightX = bX;
      rightY = bY;
      rightPolygon = polygon;
    }
    if (narrowsLeft) {
      leftX = aX;
      leftY = aY;
      leftPolygon = polygon;
    }
    if (node === NO_NODE) return false;
    if (edge === LINK_START) {
      corner.link = graph.outer[node] - surface.count;
      break;
    }
    if (left <= 0) {
      // Either side is in plain view, so it takes the one that is nearer to where the way goes on.
      const [onX, onY] = [graph.x[node] - from.x, graph.y[node] - from.y];
      bendsLeft = length(onX - leftX, onY - leftY) < length(onX - rightX, onY - rightY);
      break;
    }
  }
  corner.x = from.x + (bendsLeft ? leftX : rightX);
  corner.y = from.y + (bendsLeft ? leftY : rightY);
  corner.z = surface.heightAt(bendsLeft ? leftPolygon : rightPolygon, corner.x, corner.y);
  return true;
}
