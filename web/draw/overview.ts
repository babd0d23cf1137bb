import type { Bounds, Point } from 'mobwright';
import { css } from '../art/color.js';
import type { FloorPlan } from '../floor-plan.js';
import { clamp, TURN } from '../geometry.js';
import { el } from '../ui/dom.js';
import type { Camera } from './camera.js';

export interface Dot extends Point {
  color: number;
  /** Drawn large. */
  person?: boolean;
  /** Drawn as a ring: a place where something may be. */
  hollow?: boolean;
}

/** The ground that a map is of. */
export interface Territory {
  plan: FloorPlan;
  /** All that there is to see. Without it, the map is of the camera's surroundings. */
  extent: Bounds | undefined;
}

/** Canvas pixels along a side. */
const SIDE = 360;
/** In widths of the camera's span: what a map of the surroundings shows, and the most that any map does. */
const SURROUNDINGS = 6;
const WIDEST = 24;
/** RGBA, as little-endian words. */
const [FLOOR, WALL] = [0xff7d5a56, 0xff22130f];

function pictureOf(plan: FloorPlan): OffscreenCanvas {
  const image = new ImageData(plan.columns, plan.rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0, at = 0; row < plan.rows; row++) {
    for (let column = 0; column < plan.columns; column++) pixels[at++] = plan.isBlocked(column, row) ? WALL : FLOOR;
  }
  const picture = new OffscreenCanvas(plan.columns, plan.rows);
  picture.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
  return picture;
}

/** A map in the corner: walls, dots, and the frame of what the camera sees. */
export class Overview {
  readonly element = el('canvas.overview.card', { width: SIDE, height: SIDE, role: 'img', ariaLabel: 'Map' });
  readonly #pen = this.element.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  #walls: { plan: FloorPlan; changes: number; picture: OffscreenCanvas } | undefined;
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

  draw({ plan, extent }: Territory, dots: Iterable<Dot>): void {
    const { camera } = this;
    const pen = this.#pen;
    this.#frame(extent);
    const { left, top, side } = this.#shown;
    const scale = SIDE / side;
    const box = (x: number, y: number, width: number, height: number) =>
      [(x - left) * scale, (y - top) * scale, width * scale, height * scale] as const;
    pen.reset();
    if (plan.rows > 0) {
      if (this.#walls?.plan !== plan || this.#walls.changes !== plan.changes) {
        this.#walls = { plan, changes: plan.changes, picture: pictureOf(plan) };
      }
      const { x, y, cell } = plan.grid;
      pen.imageSmoothingEnabled = cell * scale < 2;
      pen.drawImage(this.#walls.picture, ...box(x, y, plan.columns * cell, plan.rows * cell));
    } else if (extent) {
      pen.fillStyle = '#2f6b4d66';
      pen.fillRect(...box(extent.minX, extent.minY, extent.maxX - extent.minX, extent.maxY - extent.minY));
    }
    Object.assign(pen, { lineWidth: 2, strokeStyle: '#eef0ff80' });
    const { halfWidth, halfHeight } = camera;
    pen.strokeRect(...box(camera.x - halfWidth, camera.y - halfHeight, 2 * halfWidth, 2 * halfHeight));
    for (const { x, y, color, person, hollow } of dots) {
      pen.fillStyle = css(color);
      pen.strokeStyle = hollow ? css(color) : '#090b16';
      pen.beginPath();
      pen.arc((x - left) * scale, (y - top) * scale, person ? 9 : hollow ? 7 : 3.6, 0, TURN);
      if (!hollow) pen.fill();
      if (person || hollow) pen.stroke();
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
