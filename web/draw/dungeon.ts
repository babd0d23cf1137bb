import type { Bounds } from 'mobwright';
import { BufferImageSource } from 'pixi.js';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { FloorPlan } from '../floor-plan.js';
import { noise } from '../random.js';
import type { Camera } from './camera.js';
import { createGround } from './ground.js';
import type { Instances } from './instances.js';
import type { SpriteBatch } from './sprite-batch.js';

/** When cells are smaller than this many pixels, per-cell details are not drawn. */
const SMALLEST_DETAIL = 9;

const MASONRY = `
uniform sampler2D uWalls;
float wall(vec2 place) { return textureLod(uWalls, (place + 1.0) / vec2(textureSize(uWalls, 0)), 0.0).r; }
vec3 stones(vec3 tone, vec2 place, float blur) {
  place.x += 0.5 * mod(floor(place.y), 2.0);
  vec2 within = fract(place), gap = min(within, 1.0 - within);
  float roll = fract(sin(dot(floor(place), vec2(12.99, 78.23))) * 437.585);
  float stone = smoothstep(0.0, 0.035 + blur, min(gap.x, gap.y) - 0.012 * roll);
  return tone * mix(0.58 + min(blur, 0.3), 0.9 + 0.2 * roll + 0.1 * step(within.y, 0.14), stone);
}`;

/** The dungeon's ground shader. A wall with floor below it shows its front face in the lower part of its cell. */
const STONE = `
vec2 middle = floor(at) + 0.5, within = fract(at);
vec3 tone;
if (wall(middle) < 0.5) {
  tone = stones(vec3(0.215, 0.21, 0.31), at * vec2(1.5, 2), pixel * 2.0) * (1.0 - 0.95 * wall(at - vec2(0, 0.08)));
} else if (within.y > 0.4 && wall(middle + vec2(0, 1)) < 0.5) {
  tone = stones(vec3(0.37, 0.32, 0.43), at * vec2(2, 5), pixel * 3.0) * (1.3 - 0.7 * within.y);
} else {
  float open = 0.0;
  for (int corner = 0; corner < 4; corner++) {
    vec2 near = at + vec2(corner % 2 == 0 ? -0.13 : 0.13, corner < 2 ? -0.13 : 0.73);
    open = max(open, 1.0 - wall(floor(near) + 0.5));
  }
  // A wall that is one cell thick is drawn entirely in the edge colour.
  open = max(open, 1.0 - max(wall(middle - vec2(0, 1)), wall(middle + vec2(0, 1))));
  tone = mix(stones(vec3(0.062, 0.06, 0.115), at, 0.3), vec3(0.43, 0.41, 0.56), open);
}
return tone * mix(vec3(1.12, 1.06, 1), vec3(0.45, 0.48, 0.66), min(1.0, rim * 0.6));`;

/** Floor and walls in one pass, from a texture of a byte a cell: a frame costs the same on a grid of any size. */
export function createDungeon(camera: Camera, plan: FloorPlan, bounds?: Bounds): Instances {
  // A border stands for all the ground outside, and rows are padded to the four bytes that WebGL expects.
  const [width, height] = [Math.ceil((plan.columns + 2) / 4) * 4, plan.rows + 2];
  const outside = isEnclosed(plan) || (bounds !== undefined && covers(plan, bounds));
  const cells = new Uint8Array(width * height).fill(outside ? 255 : 0);
  for (let row = 0; row < plan.rows; row++) {
    for (let column = 0; column < plan.columns; column++) {
      cells[(row + 1) * width + column + 1] = plan.isBlocked(column, row) ? 255 : 0;
    }
  }
  const uWalls = new BufferImageSource({
    resource: cells,
    width,
    height,
    format: 'r8unorm',
    alphaMode: 'no-premultiply-alpha',
    scaleMode: 'linear',
  });
  const ground = createGround(camera, STONE, { origin: plan.grid, unit: plan.cell, library: MASONRY, uWalls });
  ground.mesh.once('destroyed', () => queueMicrotask(() => uWalls.destroy()));
  return ground;
}

/** True if walls run all round the edge of the grid. The ground outside such a grid is drawn as solid rock. */
function isEnclosed({ grid: { rows } }: FloorPlan): boolean {
  return rows.every((row, at) => (at === 0 || at === rows.length - 1 ? /^#+$/ : /^#.*#$/).test(row));
}

function covers({ grid: { x, y }, cell, columns, rows }: FloorPlan, { minX, minY, maxX, maxY }: Bounds): boolean {
  return x <= minX && y <= minY && x + columns * cell >= maxX && y + rows * cell >= maxY;
}

export function forCellsInView(camera: Camera, plan: FloorPlan, visit: (column: number, row: number) => void): void {
  if (plan.cell / camera.pixel < SMALLEST_DETAIL) return;
  const [left, top] = plan.cellAt(camera.toWorld({ x: 0, y: 0 }));
  const [right, bottom] = plan.cellAt(camera.toWorld({ x: camera.width, y: camera.height }));
  for (let row = Math.max(0, top - 3); row < Math.min(plan.rows, bottom + 3); row++) {
    for (let column = Math.max(0, left - 3); column < Math.min(plan.columns, right + 3); column++) visit(column, row);
  }
}

/** Torches on the walls, and bones and rubble on the floor. */
export function paintDungeonProps(batch: SpriteBatch, plan: FloorPlan, time: number): void {
  const { cell, grid } = plan;
  const solid = (column: number, row: number): boolean => grid.rows[row]?.[column] !== '.';
  forCellsInView(batch.camera, plan, (column, row) => {
    const { x, y } = plan.centreOf(column, row);
    const roll = noise(column, row);
    if (!solid(column, row) && roll < 0.13) {
      const [dx, dy] = [1, 2].map((salt) => (noise(column + salt * 999, row) - 0.5) * cell * 0.6);
      if (roll < 0.05)
        batch.sprite(PROPS.bones, x + dx, y + dy, cell * 0.2, 0x8a86a0, { angle: roll * 900, alpha: 0.7 });
      else batch.sprite(PROPS.rock, x + dx, y + dy, cell * (0.05 + roll * 0.7), 0x5a5674);
    } else if (solid(column, row) && !solid(column, row + 1) && (column + row) % 4 === 0) {
      const flicker = 1 + 0.07 * Math.sin(time * 11 + roll * 50) + 0.05 * Math.sin(time * 17 + roll * 90);
      batch.glow(x, y + cell * 0.6, cell * 2.6, PALETTE.ember, 0.3 * flicker);
      batch.sprite(PROPS.torch, x, y + cell * 0.1, cell * 0.3, PALETTE.ember, { scaleY: flicker });
      batch.glow(x, y, cell * 0.6 * flicker, PALETTE.gold, 0.65);
    }
  });
}
