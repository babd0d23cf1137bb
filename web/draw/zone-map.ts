import type { Bounds, Point } from 'mobwright';
import { css } from '../art/color.js';
import type { FloorPlan } from '../floor-plan.js';
import { clamp, TAU } from '../geometry.js';
import { el } from '../ui/dom.js';
import type { Camera } from './camera.js';

export interface Dot extends Point {
  color: number;
  /** Drawn large. */
  person?: boolean;
  /** Drawn as a ring: a place where something may be. */
  hollow?: boolean;
}

/** The area that a map shows. */
export interface MapArea {
  plan: FloorPlan;
  /** The whole area. If it is undefined, the map shows the camera's surroundings. */
  extent: Bounds | undefined;
}

/** Canvas pixels along a side. */
const SIDE = 360;
/** In multiples of the camera's span: the width of a map with no extent, and the greatest width of any map. */
const SURROUNDINGS = 6;
const WIDEST = 24;
/** RGBA, as little-endian words. */
const [FLOOR, WALL] = [0xff7d5a56, 0xff22130f];

function wallImageOf(plan: FloorPlan): OffscreenCanvas {
  const image = new ImageData(plan.columns, plan.rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0, at = 0; row < plan.rows; row++) {
    for (let column = 0; column < plan.columns; column++) pixels[at++] = plan.isBlocked(column, row) ? WALL : FLOOR;
  }
  const bitmap = new OffscreenCanvas(plan.columns, plan.rows);
  bitmap.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
  return bitmap;
}

/** A map in the corner: walls, dots, and the frame of what the camera sees. */
export class ZoneMap {
  readonly element = el('canvas.overview.card', { width: SIDE, height: SIDE, role: 'img', ariaLabel: 'Map' });
  readonly #ctx = this.element.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  #walls: { plan: FloorPlan; changes: number; bitmap: OffscreenCanvas } | undefined;
  /** The square of the world that it shows. */
  #shown = { left: 0, top: 0, side: 1 };

  constructor(
    private readonly camera: Camera,
    onPick: (place: Point) => void,
  ) {
    this.element.onclick = ({ offsetX, offsetY }) => {
      const { left, top, side } = this.#shown;
      const scale = side / this.element.clientWidth;
      onPick({ x: left + offsetX * scale, y: top + offsetY * scale });
    };
  }

  draw({ plan, extent }: MapArea, dots: Iterable<Dot>): void {
    const { camera } = this;
    const ctx = this.#ctx;
    this.#frame(extent);
    const { left, top, side } = this.#shown;
    const scale = SIDE / side;
    const box = (x: number, y: number, width: number, height: number) =>
      [(x - left) * scale, (y - top) * scale, width * scale, height * scale] as const;
    ctx.reset();
    if (plan.rows > 0) {
      if (this.#walls?.plan !== plan || this.#walls.changes !== plan.changes) {
        this.#walls = { plan, changes: plan.changes, bitmap: wallImageOf(plan) };
      }
      const { x, y, cell } = plan.grid;
      ctx.imageSmoothingEnabled = cell * scale < 2;
      ctx.drawImage(this.#walls.bitmap, ...box(x, y, plan.columns * cell, plan.rows * cell));
    } else if (extent) {
      ctx.fillStyle = '#2f6b4d66';
      ctx.fillRect(...box(extent.minX, extent.minY, extent.maxX - extent.minX, extent.maxY - extent.minY));
    }
    Object.assign(ctx, { lineWidth: 2, strokeStyle: '#eef0ff80' });
    const { halfWidth, halfHeight } = camera;
    ctx.strokeRect(...box(camera.x - halfWidth, camera.y - halfHeight, 2 * halfWidth, 2 * halfHeight));
    for (const { x, y, color, person, hollow } of dots) {
      ctx.fillStyle = css(color);
      ctx.strokeStyle = hollow ? css(color) : '#090b16';
      ctx.beginPath();
      ctx.arc((x - left) * scale, (y - top) * scale, person ? 9 : hollow ? 7 : 3.6, 0, TAU);
      if (!hollow) ctx.fill();
      if (person || hollow) ctx.stroke();
    }
  }

  /** The whole extent if it is small enough to read, and otherwise the part round the camera. */
  #frame(extent: Bounds | undefined): void {
    const { x, y, span } = this.camera;
    const whole = extent ? 1.06 * Math.max(extent.maxX - extent.minX, extent.maxY - extent.minY, span / 4) : 0;
    const side = extent ? Math.min(whole, span * WIDEST) : span * SURROUNDINGS;
    const corner = (at: number, low = Number.NEGATIVE_INFINITY, high = Number.POSITIVE_INFINITY): number =>
      (high - low <= side ? (low + high) / 2 : clamp(at, low + side / 2, high - side / 2)) - side / 2;
    this.#shown = { left: corner(x, extent?.minX, extent?.maxX), top: corner(y, extent?.minY, extent?.maxY), side };
  }
}
