import type { EnemyColumns } from 'mobwright';
import type { Camera } from './camera.js';
import { Instances } from './instances.js';

/** A layer of one small triangle for each enemy. */
export function createCrowdLayer(camera: Camera): Instances {
  return new Instances(camera, {
    corners: [2.4, 0, -1.4, 1.2, -1.4, -1.2],
    attributes: { aBody: 'float32x4', aColor: 'unorm8x4' },
    vertex: `
      in vec4 aBody; in vec4 aColor; out vec3 vColor;
      void main() {
        // Keep each triangle about a pixel or larger, or a zoomed-out crowd would flicker.
        vec2 ahead = aBody.zw * max(1.0, 0.7 * uPixel / length(aBody.zw));
        gl_Position = project(aBody.xy + ahead * aPosition.x + vec2(-ahead.y, ahead.x) * aPosition.y);
        vColor = aColor.rgb * (0.7 + 0.3 * fract(float(gl_InstanceID) * 0.618)) + max(0.0, aPosition.x) * 0.08;
      }`,
    // A low alpha makes the blend partly additive, so dense parts of the crowd glow.
    fragment: 'in vec3 vColor; out vec4 color; void main() { color = vec4(vColor, 0.55); }',
  });
}

/** Copies the columns into the layer's one buffer. `colors` are packed, by type. */
export function fillCrowdLayer(crowdLayer: Instances, columns: EnemyColumns, alpha: number, colors: Uint32Array): void {
  const { count, x, y, prevX, prevY, faceX, faceY, radius, type } = columns;
  crowdLayer.reserve(count);
  const { floats, words, stride } = crowdLayer;
  for (let at = 0, to = 0; at < count; at++, to += stride) {
    floats[to] = prevX[at] + (x[at] - prevX[at]) * alpha;
    floats[to + 1] = prevY[at] + (y[at] - prevY[at]) * alpha;
    floats[to + 2] = faceX[at] * radius[at];
    floats[to + 3] = faceY[at] * radius[at];
    words[to + 4] = colors[type[at]];
  }
  crowdLayer.upload(count);
}
