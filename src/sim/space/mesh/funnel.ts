import { length } from '../angles.js';
import type { Corner } from '../terrain.js';
import { type Field, NO_NODE } from './field.js';
import { GATE, LINK_START } from './graph.js';
import type { Mesh } from './mesh.js';
import type { Footing } from './walk.js';

/** In portals. It bounds the cost of finding a corner. */
const LOOK_AHEAD = 48;

/** Without smoothing, a funnel is narrow enough to walk down once the tangent of its angle is less than this. */
const NARROW = 0.1;

/** Which way (bx, by) turns from (ax, ay): positive from +x toward +y, which is called left here. */
const turn = (ax: number, ay: number, bx: number, by: number): number => ax * by - ay * bx;

/**
 * Pulls a string from `from` through the portals on a field's way, which starts with the node `exit`, and sets `corner`
 * to where that first bends. It keeps `margin` from the walls at their ends. It says what the string bends at:
 * a wall, a place in the open, or nothing, if it runs straight to the goal.
 */
export function firstCorner(
  { surface, graph }: Mesh,
  field: Field,
  exit: number,
  from: Footing,
  goal: Footing,
  margin: number,
  smooth: boolean,
  corner: Corner,
): 'wall' | 'open' | 'none' {
  const { tolerance } = surface;
  const { gates } = graph;
  // The two sides of the funnel, measured from `from`, and the polygons at their ends.
  let leftX = 0;
  let leftY = 0;
  let rightX = 0;
  let rightY = 0;
  let leftPolygon = -1;
  let rightPolygon = -1;
  let leftWall = 0;
  let rightWall = 0;
  let bendsLeft = false;
  corner.link = -1;
  for (let node = exit, left = LOOK_AHEAD; ; node = field.next[node], left--) {
    const gate = GATE * node;
    const polygon = node === NO_NODE ? goal.polygon : gates[gate + 6] | 0;
    const edge = node === NO_NODE ? LINK_START : gates[gate + 7] | 0;
    let aX = goal.x - from.x;
    let aY = goal.y - from.y;
    let bX = aX;
    let bY = aY;
    let aWall = 0;
    let bWall = 0;
    if (node !== NO_NODE) {
      // To one who leaves the polygon that has the edge, its end is on the left.
      const a = gate + 3 * +(field.through[node] !== polygon);
      const b = 2 * gate + 3 - a;
      aX = gates[a] - from.x;
      aY = gates[a + 1] - from.y;
      aWall = gates[a + 2];
      bX = gates[b] - from.x;
      bY = gates[b + 1] - from.y;
      bWall = gates[b + 2];
    }
    if (edge >= 0) {
      const spanX = bX - aX;
      const spanY = bY - aY;
      const width = length(spanX, spanY);
      const standsOnIt = turn(bX, bY, aX, aY) <= tolerance * width && aX * bX + aY * bY <= tolerance * width;
      if (leftPolygon < 0 && standsOnIt) continue;
      const inset = Math.min(margin / width, 0.5) || 0;
      aX += spanX * inset * aWall;
      aY += spanY * inset * aWall;
      bX -= spanX * inset * bWall;
      bY -= spanY * inset * bWall;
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
      rightWall = bWall;
    }
    if (narrowsLeft) {
      leftX = aX;
      leftY = aY;
      leftPolygon = polygon;
      leftWall = aWall;
    }
    if (node === NO_NODE) return 'none';
    if (edge === LINK_START) {
      corner.link = graph.outer[node] - surface.count;
      break;
    }
    const isNarrow = !smooth && turn(rightX, rightY, leftX, leftY) < NARROW * (rightX * leftX + rightY * leftY);
    if (left <= 0 || isNarrow) {
      // Either side is in plain view, so it takes the one that is nearer to where the way goes on.
      const [onX, onY] = [graph.x[node] - from.x, graph.y[node] - from.y];
      bendsLeft = length(onX - leftX, onY - leftY) < length(onX - rightX, onY - rightY);
      break;
    }
  }
  corner.x = from.x + (bendsLeft ? leftX : rightX);
  corner.y = from.y + (bendsLeft ? leftY : rightY);
  corner.z = surface.heightAt(bendsLeft ? leftPolygon : rightPolygon, corner.x, corner.y);
  return (bendsLeft ? leftWall : rightWall) ? 'wall' : 'open';
}
