import type { Point } from 'mobwright';
import { type TextureSource, UniformGroup } from 'pixi.js';
import type { Camera } from './camera.js';
import { Instances } from './instances.js';

/**
 * Ground patterns. Each is the body of a GLSL function that returns a colour, given `at` (the position), `pixel` (the
 * size of a pixel) and `rim` (0 in the middle of the view, rising toward its edges).
 */
export const GROUNDS = {
  grid: `
    vec2 wave = sin(at * 0.013 + 1.3 * sin(at.yx * 0.017));
    vec3 base = vec3(0.075, 0.075, 0.185) + vec3(0.03, 0.004, 0.04) * wave.x + vec3(0, 0.018, 0.025) * wave.y;
    vec2 gap = abs(fract(at / 20.0 + 0.5) - 0.5) * 20.0 / pixel;
    float lines = clamp(1.0 - min(gap.x, gap.y), 0.0, 1.0);
    return (base + vec3(0.3, 0.34, 0.7) * lines * (max(gap.x, gap.y) < 4.5 ? 0.5 : 0.11)) * (1.15 - 0.3 * rim);`,
  void: 'return mix(vec3(0.075, 0.06, 0.17), vec3(0.025, 0.03, 0.07), min(1.0, rim));',
  grass: `
    vec2 wave = sin(at * 0.0042 + 1.5 * sin(at.yx * 0.0057 + 2.0));
    float height = wave.x + wave.y + 0.12 * sin(at.x * 0.031) * sin(at.y * 0.037);
    float terraces = smoothstep(-0.62, -0.6, height) + smoothstep(0.6, 0.62, height);
    vec3 base = vec3(0.175, 0.43, 0.3) + vec3(0.034, 0.042, 0.004) * terraces;
    return mix(base * 1.14, base * vec3(0.5, 0.62, 0.85), min(1.0, rim * 0.55));`,
} as const;

export interface GroundOptions {
  /** The function's `at` and `pixel` are measured from `origin`, in lengths of `unit`. */
  origin?: Point;
  unit?: number;
  /** GLSL helper functions for the pattern, and a texture that they may read. */
  library?: string;
  uWalls?: TextureSource;
}

/** A layer that fills the view. */
export function createGround(camera: Camera, glsl: string, options: GroundOptions = {}): Instances {
  const { origin = { x: 0, y: 0 }, unit = 1, library = '', ...textures } = options;
  const frame = new UniformGroup({
    uFrame: { value: new Float32Array([origin.x, origin.y, unit]), type: 'vec3<f32>' },
  });
  return new Instances(camera, {
    corners: [-1, -1, 3, -1, -1, 3],
    vertex: `
      uniform vec3 uFrame; out vec4 vAt; flat out float vPixel;
      void main() {
        gl_Position = vec4(aPosition, 0, 1);
        vAt = vec4((uCamera.xy - uFrame.xy + aPosition * uCamera.zw * vec2(1, -1)) / uFrame.z, aPosition);
        vPixel = uPixel / uFrame.z;
      }`,
    fragment: `
      in vec4 vAt; flat in float vPixel; out vec4 color;
      ${library}
      vec3 ground(vec2 at, float pixel, float rim) { ${glsl} }
      void main() { color = vec4(ground(vAt.xy, vPixel, dot(vAt.zw, vAt.zw)), 1); }`,
    resources: { frame, ...textures },
  });
}
