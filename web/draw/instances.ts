import { Buffer, BufferUsage, Geometry, Mesh, Shader, type VertexFormat } from 'pixi.js';
import { CAMERA_GLSL, type Camera } from './camera.js';

export interface Program {
  /** The x, y pairs of a triangle strip: `aPosition` in the vertex shader. */
  corners: number[];
  /** The per-instance attributes, in buffer order. */
  attributes?: Record<string, 'float32x4' | 'float32' | 'unorm8x4'>;
  vertex: string;
  fragment: string;
  resources?: Record<string, unknown>;
}

const HEADER = '#version 300 es\nprecision highp float;\n';
const wordsOf = (format: VertexFormat): number => (format === 'float32x4' ? 4 : 1);

/** One shape drawn any number of times in one call, from one flat array. */
export class Instances {
  readonly mesh: Mesh<Geometry, Shader>;
  /** 32-bit words for each instance. */
  readonly stride: number;
  /** Two views of the same memory. `reserve` may replace them. */
  floats = new Float32Array(1024);
  words = new Uint32Array(this.floats.buffer);
  readonly #buffer = new Buffer({ data: this.floats, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });

  constructor(camera: Camera, { corners, attributes = {}, vertex, fragment, resources }: Program) {
    this.stride = Object.values(attributes).reduce((sum, format) => sum + wordsOf(format), 0);
    const geometry = new Geometry({
      attributes: { aPosition: { buffer: new Float32Array(corners), format: 'float32x2' } },
      topology: 'triangle-strip',
    });
    let offset = 0;
    for (const [name, format] of Object.entries(attributes)) {
      geometry.addAttribute(name, { buffer: this.#buffer, format, offset, stride: this.stride * 4, instance: true });
      offset += wordsOf(format) * 4;
    }
    const shader = Shader.from({
      gl: { vertex: `${HEADER}${CAMERA_GLSL}\nin vec2 aPosition;${vertex}`, fragment: HEADER + fragment },
      resources: { camera: camera.uniforms, ...resources },
    });
    this.mesh = new Mesh({ geometry, shader });
  }

  reserve(count: number): void {
    if (count * this.stride <= this.floats.length) return;
    const words = new Uint32Array(Math.ceil(count * 1.5) * this.stride);
    words.set(this.words);
    this.words = words;
    this.floats = new Float32Array(words.buffer);
    this.#buffer.data = this.floats;
  }

  /** Sends the first `count` instances to be drawn. */
  upload(count: number): void {
    this.mesh.visible = count > 0;
    this.mesh.geometry.instanceCount = count;
    if (count > 0) this.#buffer.update(count * this.stride * 4);
  }

  destroy(): void {
    const { geometry, shader } = this.mesh;
    this.mesh.destroy();
    geometry.destroy(true);
    shader?.destroy();
  }
}

/** A colour and an opacity as a `unorm8x4` attribute. */
export function packColor(color: number, alpha: number): number {
  const opacity = Math.max(0, Math.min(1, alpha)) * 255;
  return (opacity << 24) | ((color & 255) << 16) | (color & 0xff00) | (color >> 16);
}
