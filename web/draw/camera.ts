import type { Point } from 'mobwright';
import { UniformGroup } from 'pixi.js';
import { clamp, dampFactor } from '../geometry.js';

/** For shaders. `uCamera` is the view's centre, then its half width and half height, in world units. */
export const CAMERA_GLSL = `
uniform vec4 uCamera;
uniform float uPixel;
vec4 project(vec2 place) { return vec4((place - uCamera.xy) / uCamera.zw * vec2(1, -1), 0, 1); }`;

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** What the stage looks at. World y runs down the screen. */
export class Camera {
  x = 0;
  y = 0;
  /**
   * World units across a view of 1,000 by 1,000 pixels. A smaller view shows less of the world, at a slightly smaller
   * scale.
   */
  span = 100;
  zoom = 1;
  /** The view, in CSS pixels. */
  width = 1;
  height = 1;
  /** World units in a CSS pixel. */
  pixel = 1;
  #shake = 0;
  readonly #view = new Float32Array(4);
  readonly uniforms = new UniformGroup({
    uCamera: { value: this.#view, type: 'vec4<f32>' },
    uPixel: { value: 1, type: 'f32' },
  });

  reset({ x, y }: Point, span: number): void {
    Object.assign(this, { x, y, span, zoom: 1 });
    this.#shake = 0;
  }

  follow({ x, y }: Point, seconds: number): void {
    this.x += (x - this.x) * dampFactor(6, seconds);
    this.y += (y - this.y) * dampFactor(6, seconds);
  }

  zoomBy(factor: number): void {
    this.zoom = clamp(this.zoom * factor, 0.25, 12);
  }

  shake(pixels: number): void {
    if (!reducedMotion.matches) this.#shake = Math.max(this.#shake, pixels);
  }

  /** Computes this frame's scale and shake, and uploads the view to the shaders. */
  update(seconds: number): void {
    this.pixel = this.span / 1000 / this.zoom / (Math.sqrt(this.width * this.height) / 1000) ** 0.65;
    this.#shake *= 1 - dampFactor(11, seconds);
    const jolt = (): number => (Math.random() * 2 - 1) * this.#shake * this.pixel;
    this.#view.set([this.x + jolt(), this.y + jolt(), this.halfWidth, this.halfHeight]);
    this.uniforms.uniforms.uPixel = this.pixel;
    this.uniforms.update();
  }

  get halfWidth(): number {
    return (this.width * this.pixel) / 2;
  }

  get halfHeight(): number {
    return (this.height * this.pixel) / 2;
  }

  isVisible(x: number, y: number, margin: number): boolean {
    return Math.abs(x - this.x) < this.halfWidth + margin && Math.abs(y - this.y) < this.halfHeight + margin;
  }

  toWorld({ x, y }: Point): Point {
    return { x: this.x + (x - this.width / 2) * this.pixel, y: this.y + (y - this.height / 2) * this.pixel };
  }

  toScreen({ x, y }: Point): Point {
    return { x: (x - this.x) / this.pixel + this.width / 2, y: (y - this.y) / this.pixel + this.height / 2 };
  }
}
