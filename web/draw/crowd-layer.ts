import type { World } from 'mobwright';
import type { Camera } from './camera.js';
import { Instances } from './instances.js';

/** A layer of one small triangle for each enemy. */
export function createCrowdLayer(camera: Camera): Instances {
  return new Instances(camera, {
    corners: [2.4, 0, -1.4, 1.2, -1.4, -1.2],
    attributes: { aBody: 'float32x4', aRadius: 'float32', aColor: 'unorm8x4' },
    vertex: `
      in vec4 aBody; in float aRadius; in vec4 aColor; out vec3 vColor;
      void main() {
        // Keep each triangle about a pixel or larger, or a zoomed-out crowd would flicker.
        vec2 ahead = aBody.zw * max(aRadius, 0.7 * uPixel);
        gl_Position = project(aBody.xy + ahead * aPosition.x + vec2(-ahead.y, ahead.x) * aPosition.y);
        vColor = aColor.rgb * (0.7 + 0.3 * fract(float(gl_InstanceID) * 0.618)) + max(0.0, aPosition.x) * 0.08;
      }`,
    // A low alpha makes the blend partly additive, so dense parts of the crowd glow.
    fragment: 'in vec3 vColor; out vec4 color; void main() { color = vec4(vColor, 0.55); }',
  });
}

/** The layer's attributes. Each `type` is then replaced by its colour. */
const FIELDS = ['x', 'y', 'faceX', 'faceY', 'radius', 'type'] as const;

/** Has the world write its enemies into the layer's one buffer. `colors` are packed, by type. */
export function fillCrowdLayer(crowdLayer: Instances, world: World, alpha: number, colors: Uint32Array): void {
  crowdLayer.reserve(world.count);
  const { floats, words } = crowdLayer;
  const { count, stride } = world.writeInstances(floats, { fields: FIELDS, alpha });
  for (let at = stride - 1; at < count * stride; at += stride) words[at] = colors[floats[at]];
  crowdLayer.upload(count);
}
