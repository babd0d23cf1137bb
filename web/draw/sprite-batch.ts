import type { Point } from 'mobwright';
import type { Sprite } from '../art/sprite.js';
import { angleTo, distance } from '../geometry.js';
import { ATLAS_SIDE, cellOf, cellOfDigit, paintAtlas } from './atlas.js';
import type { Camera } from './camera.js';
import { Instances, packColor } from './instances.js';

/** Shape codes for what the shader computes itself. Codes from 0 up are atlas cells. */
const GLOW = -1;
const RING = -2;
const BAR = -3;
const BEAM = -4;
const SECTOR = -5;

const VERTEX = `
in vec4 aBox; in vec4 aStyle; in vec4 aColor;
out vec2 vAt; flat out vec4 vColor; flat out vec4 vStyle;
void main() {
  vec2 at = aPosition * aBox.zw;
  float c = cos(aStyle.x), s = sin(aStyle.x);
  gl_Position = project(aBox.xy + vec2(at.x * c - at.y * s, at.x * s + at.y * c));
  vAt = aPosition; vColor = aColor; vStyle = vec4(uPixel / aBox.w, aStyle.yzw);
}`;

const FRAGMENT = `
in vec2 vAt; flat in vec4 vColor; flat in vec4 vStyle;
uniform sampler2D uAtlas;
out vec4 color;
void main() {
  float edge = vStyle.x, shape = vStyle.y, amount = vStyle.z, radius = length(vAt);
  float row = floor((shape + 0.5) / ${ATLAS_SIDE}.0);
  vec2 cell = vec2(shape - row * ${ATLAS_SIDE}.0, row);
  vec4 ink = texture(uAtlas, (cell + vAt * 0.5 + 0.5) / ${ATLAS_SIDE}.0, -0.5);
  if (shape >= 0.0) {
    color = vec4(mix(vColor.rgb * ink.r + ink.g, vec3(ink.a), amount), ink.a);
  } else {
    float cover;
    if (shape == ${GLOW}.0) cover = pow(max(0.0, 1.0 - radius), 2.2);
    else if (shape == ${RING}.0) cover = clamp(min(1.0 - radius, radius - amount) / edge, 0.0, 1.0);
    else if (shape == ${BAR}.0) cover = clamp((1.0 - abs(vAt.y)) / edge, 0.0, 1.0);
    else if (shape == ${SECTOR}.0) cover = clamp(min(1.0 - radius, (amount - abs(atan(vAt.y, vAt.x))) * radius) / edge, 0.0, 1.0);
    else cover = pow(1.0 - min(1.0, abs(vAt.y)), 2.0) * clamp((1.0 - abs(vAt.x)) * amount, 0.0, 1.0);
    color = vec4(vColor.rgb, 1) * cover;
  }
  // Colours are premultiplied, so one with no alpha adds light: paint and glow share a draw call.
  color *= vColor.a * vec4(1, 1, 1, 1.0 - vStyle.w);
}`;

export interface Pose {
  angle?: number;
  alpha?: number;
  /** How far it is blended to white, from 0 to 1. */
  flash?: number;
  /** Factors on its width and height. A negative one mirrors it. */
  scaleX?: number;
  scaleY?: number;
}

const PLAIN: Pose = {};
/**
 * A pack can make thousands of shapes as large as the view, which would stall the graphics card. Once a frame has
 * covered the view this many times, only shapes smaller than the given share of it are still drawn.
 */
const MAX_OVERDRAW = 100;
const SMALL_SHARE = 0.001;
const CROWDED_SHAPES = 20_000;

/**
 * An immediate-mode batch of sprites and shapes, in world units. They are drawn in the order in which they were added,
 * in one draw call. Nothing is kept between frames.
 */
export class SpriteBatch {
  readonly instances: Instances;
  #count = 0;
  #overdraw = 0;

  constructor(readonly camera: Camera) {
    this.instances = new Instances(camera, {
      corners: [-1, -1, 1, -1, -1, 1, 1, 1],
      attributes: { aBox: 'float32x4', aStyle: 'float32x4', aColor: 'unorm8x4' },
      vertex: VERTEX,
      fragment: FRAGMENT,
      resources: { uAtlas: paintAtlas() },
    });
  }

  /** True once this frame holds so much that costly details are best left out. */
  get isCrowded(): boolean {
    return this.#count > CROWDED_SHAPES || this.#overdraw > MAX_OVERDRAW;
  }

  /** `size` is half the side of the sprite's square. */
  sprite(sprite: Sprite, x: number, y: number, size: number, color: number, pose: Pose = PLAIN): void {
    const { angle = 0, alpha = 1, flash = 0, scaleX = 1, scaleY = 1 } = pose;
    this.#add(x, y, size * scaleX, size * scaleY, angle, cellOf(sprite), flash, 0, packColor(color, alpha));
  }

  glow(x: number, y: number, radius: number, color: number, alpha: number): void {
    this.#add(x, y, radius, radius, 0, GLOW, 0, 1, packColor(color, alpha));
  }

  disc(x: number, y: number, radius: number, color: number, alpha: number, squash = 1): void {
    this.#add(x, y, radius, radius * squash, 0, RING, -1e6, 0, packColor(color, alpha));
  }

  ring(x: number, y: number, radius: number, pixels: number, color: number, alpha: number, squash = 1): void {
    const half = ((pixels + 1) * this.camera.pixel) / 2;
    const outer = radius + half;
    this.#add(x, y, outer, outer * squash, 0, RING, (radius - half) / outer, 0.5, packColor(color, alpha));
  }

  /** A disc with a hole. */
  band(x: number, y: number, innerRadius: number, radius: number, color: number, alpha: number): void {
    this.#add(x, y, radius, radius, 0, RING, innerRadius / radius, 0, packColor(color, alpha));
  }

  /** A slice of a disc, `opening` radians wide in all, that points along `angle`. */
  sector(x: number, y: number, radius: number, angle: number, opening: number, color: number, alpha: number): void {
    this.#add(x, y, radius, radius, angle, SECTOR, opening / 2, 0, packColor(color, alpha));
  }

  line(from: Point, to: Point, pixels: number, color: number, alpha: number): void {
    const [x, y, half] = [(from.x + to.x) / 2, (from.y + to.y) / 2, ((pixels + 1) * this.camera.pixel) / 2];
    this.#add(x, y, distance(from, to) / 2, half, angleTo(from, to), BAR, 0, 0, packColor(color, alpha));
  }

  /** A streak of light, `width` world units wide. */
  beam(from: Point, to: Point, width: number, color: number, alpha: number): void {
    const [x, y, half] = [(from.x + to.x) / 2, (from.y + to.y) / 2, distance(from, to) / 2 + width / 4];
    this.#add(x, y, half, width / 2, angleTo(from, to), BEAM, (half * 2) / width, 1, packColor(color, alpha));
  }

  /** A health bar, centred on x, y. */
  healthBar(x: number, y: number, width: number, share: number, color: number): void {
    const left = { x: x - width / 2, y };
    this.line(left, { x: x + width / 2, y }, 5, 0x05060d, 0.75);
    this.line(left, { x: left.x + width * share, y }, 3, color, 1);
  }

  number(value: number, x: number, y: number, pixels: number, color: number, alpha: number): void {
    const digits = `${Math.min(Math.round(value), 1e15)}`;
    const size = pixels * this.camera.pixel * 0.64;
    for (let at = 0; at < digits.length; at++) {
      const left = x + (at - (digits.length - 1) / 2) * size * 0.98;
      this.#add(left, y, size, size, 0, cellOfDigit(Number(digits[at])), 0, 0, packColor(color, alpha));
    }
  }

  flush(): void {
    this.instances.upload(this.#count);
    this.#count = this.#overdraw = 0;
  }

  #add(
    x: number,
    y: number,
    halfWidth: number,
    halfHeight: number,
    angle: number,
    shape: number,
    amount: number,
    light: number,
    color: number,
  ): void {
    if (!this.camera.isVisible(x, y, Math.abs(halfWidth) + Math.abs(halfHeight))) return;
    const share = Math.min(1, Math.abs(halfWidth * halfHeight) / (this.camera.halfWidth * this.camera.halfHeight));
    if (share > SMALL_SHARE) {
      if (this.#overdraw > MAX_OVERDRAW) return;
      this.#overdraw += share;
    }
    this.instances.reserve(this.#count + 1);
    const { floats, words, stride } = this.instances;
    const at = this.#count++ * stride;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = halfWidth;
    floats[at + 3] = halfHeight;
    floats[at + 4] = angle;
    floats[at + 5] = shape;
    floats[at + 6] = amount;
    floats[at + 7] = light;
    words[at + 8] = color;
  }
}
