// Despite its name, this makes PixiJS do without `eval`, which the page's content security policy forbids.
import 'pixi.js/unsafe-eval';
import { Container, WebGLRenderer } from 'pixi.js';
import { Camera } from './camera.js';
import { createGround, GROUNDS } from './ground.js';
import type { Instances } from './instances.js';
import { SpriteBatch } from './sprite-batch.js';

/** The canvas that every scene draws on. The scene's own layers are drawn first, and the sprite batch over them. */
export class Stage {
  readonly camera = new Camera();
  readonly batch = new SpriteBatch(this.camera);
  readonly #root = new Container();
  #layers: Instances[] = [];

  static async create(canvas: HTMLCanvasElement): Promise<Stage> {
    const renderer = new WebGLRenderer();
    await renderer.init({ canvas, skipExtensionImports: true, antialias: false, background: 0x090b16 });
    return new Stage(canvas, renderer);
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly renderer: WebGLRenderer,
  ) {
    this.#root.addChild(this.batch.instances.mesh);
    canvas.addEventListener('wheel', ({ deltaY }) => this.camera.zoomBy(Math.exp(-deltaY / 600)), { passive: true });
  }

  /** Replaces the layers under the sprite batch, and frees the old ones. */
  setLayers(...layers: Instances[]): void {
    for (const layer of this.#layers) layer.destroy();
    this.#layers = layers;
    for (const [index, { mesh }] of layers.entries()) this.#root.addChildAt(mesh, index);
  }

  /** Shows a plain backdrop, for a scene that is still waiting for its world. */
  showEmpty(): void {
    this.setLayers(createGround(this.camera, GROUNDS.void));
    this.camera.reset({ x: 0, y: 0 }, 1500);
    this.camera.update(0);
  }

  /** Matches the canvas to its place in the page. */
  fit(): void {
    const { camera, renderer, canvas } = this;
    const [width, height] = [Math.max(1, canvas.clientWidth), Math.max(1, canvas.clientHeight)];
    const resolution = Math.min(2, devicePixelRatio);
    if (width === camera.width && height === camera.height && resolution === renderer.resolution) return;
    Object.assign(camera, { width, height });
    renderer.resize(width, height, resolution);
    camera.update(0);
  }

  render(): void {
    this.batch.flush();
    this.renderer.render(this.#root);
  }
}
