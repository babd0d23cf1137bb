import type { Pack, Point, World } from 'mobwright';
import { parsePack } from 'mobwright/yaml';
import { type Skin, skinsOf } from '../art/skins.js';
import { FloorPlan } from '../floor-plan.js';
import { clamp } from '../geometry.js';
import type { Scene, SceneHost } from '../scene.js';
import { Bestiary } from '../ui/bestiary.js';
import { Choice, section } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { whole } from '../ui/format.js';
import { complain } from '../ui/notices.js';
import { onTap } from '../ui/pointer.js';
import { writeSetting } from '../url-hash.js';
import { AiDebugger } from './ai-debugger.js';
import { RecordingControls } from './recording-controls.js';
import { RollingMedian } from './rolling-median.js';
import { SceneEditor } from './scene-editor.js';
import { TimeControls } from './time-controls.js';
import { tooHeavy } from './weight.js';

/** CPU time in milliseconds, as medians of the latest samples. */
export interface Timings {
  step: number;
  draw: number;
}

/** One session of a local scene, from its start until the next restart. */
export interface LocalGame {
  readonly world: World;
  /** The `onStep` callback for `world.advance`. Return false to pause the world. */
  beforeStep(dt: number): boolean;
  /** `alpha` is how far to draw between the last two steps; `seconds` is the world's time since the last frame. */
  draw(alpha: number, seconds: number): void;
  /** Updates the game's statistics in the page. It is called a few times a second. */
  updateUi(timings: Timings): void;
  /** Called on a click, with the id of the enemy under it, if any. */
  tap?(place: Point, enemy: number | undefined): void;
}

export interface LocalSceneOptions {
  /** The YAML that the editor starts with. */
  text: string;
  /** The scene's own sections of the panel. */
  sections: Node[];
  /** Milliseconds that one frame may spend on steps. Beyond it the world slows down, and the page stays responsive. */
  stepBudget?: number;
  /** Start recording only when asked. A scene that shows its step time sets this, since recording adds to that time. */
  recordsOnRequest?: boolean;
  start(pack: Pack, seed: number | string, skins: Skin[]): LocalGame;
}

const PAGES = [
  ['engine', 'Engine'],
  ['editor', 'Edit the pack'],
] as const;
const UI_UPDATE_MS = 200;
/** The most time that `world.advance` accepts in one call. */
const SLICE_SECONDS = 0.25;
const LONGEST_SKIP_SECONDS = 900;
const STEP_BUDGET_MS = 100;
/** The world runs in the page. After this many slow frames in a row it is paused, so that the editor can be used. */
const STALL = { frames: 3, ms: 700 };

const newSeed = (): number => Math.floor(Math.random() * 100_000);

/** What every local scene shares: time controls, the seed, the inspector, the overlay and the pack editor. */
export class LocalScene implements Scene {
  readonly #timeControls: TimeControls;
  readonly #aiDebugger: AiDebugger;
  readonly #recordingControls: RecordingControls;
  readonly #editor: SceneEditor;
  readonly #pages = new Choice<'engine' | 'editor'>('Panel page', PAGES, (page) => this.#showPage(page));
  readonly #enginePage = el('div.page');
  readonly #bestiary = new Bestiary();
  readonly #tick = el('output', { ariaLabel: 'Tick', ariaLive: 'off' });
  readonly #seed = el('input', { ariaLabel: 'Seed', onchange: () => this.restart() });
  #stepMs = new RollingMedian();
  #drawMs = new RollingMedian();
  #watched: World | undefined;
  #pack: Pack;
  #skins: Skin[] = [];
  #game!: LocalGame;
  #plan = new FloorPlan();
  #drawnTime = 0;
  #uiUpdateAt = 0;
  #slowFrames = 0;
  /** A key made of everything that affects the rendered image. If it has not changed, the frame can be skipped. */
  #frameKey = '';

  constructor(
    private readonly host: SceneHost,
    private readonly options: LocalSceneOptions,
  ) {
    const { settings, signal, hud, stage } = host;
    this.#pack = parsePack(options.text);
    this.#aiDebugger = new AiDebugger(stage.batch, settings.has('minds'));
    this.#recordingControls = new RecordingControls(options.recordsOnRequest ?? false);
    this.#seed.value = settings.get('seed') || `${newSeed()}`;
    this.#timeControls = new TimeControls({ step: () => this.#step(), restart: () => this.restart() }, signal);
    hud.append(this.#aiDebugger.inspector.element, this.#timeControls.element);
    this.#editor = new SceneEditor(options.text, this.#pack, (pack) => this.restart(pack), signal);
    this.#fillPanel();
    onTap(stage.canvas, signal, (at) => this.#tap(stage.camera.toWorld(at)));
    this.restart();
    const skipTo = clamp(Number(settings.get('at')) || 0, 0, LONGEST_SKIP_SECONDS);
    while (this.#game.world.time < skipTo && this.#step());
    // What was announced during the skip is no longer news.
    for (const feed of hud.querySelectorAll('[role=log]')) feed.replaceChildren();
    this.#timeControls.setPaused(settings.has('paused'));
  }

  restart(pack = this.#pack): void {
    const seed = this.#seed.value.trim() || '0';
    const skins = skinsOf(pack.types);
    // `seed=7` is the world of `createWorld(pack, { seed: 7 })`.
    this.#game = this.options.start(pack, Number.isFinite(Number(seed)) ? Number(seed) : seed, skins);
    this.#recordingControls.start(this.#game.world);
    this.#pack = pack;
    this.#skins = skins;
    this.#plan = new FloorPlan(pack.grid);
    this.#drawnTime = this.#uiUpdateAt = this.#slowFrames = 0;
    this.#frameKey = '';
    this.#bestiary.list(pack.types, skins);
    this.#aiDebugger.inspector.close();
    writeSetting('seed', seed);
  }

  reseed(): void {
    this.#seed.value = `${newSeed()}`;
    this.restart();
  }

  openPack(name: string, text: string): void {
    this.#editor.open(name, text);
    this.#showPage('editor');
    this.host.showPanel(true);
  }

  /** Has the next frame drawn even if the world is paused. */
  redraw(): void {
    this.#frameKey = '';
  }

  frame(seconds: number): void {
    // Even a paused picture of such a world may be too slow to draw.
    if (this.#slowFrames >= STALL.frames && this.#timeControls.paused) return;
    const began = performance.now();
    this.#playAndDraw(seconds);
    this.#slowFrames = performance.now() - began > STALL.ms ? this.#slowFrames + 1 : 0;
    if (this.#slowFrames < STALL.frames) return;
    this.#timeControls.setPaused(true);
    complain(`${tooHeavy('its frames take too long').message}. The scene is paused: edit the pack, or press Play.`);
  }

  #playAndDraw(seconds: number): void {
    const world = this.#watch();
    const running = !this.#timeControls.paused && this.#advance(seconds * this.#timeControls.speed);
    const began = performance.now();
    this.#game.draw(running ? world.alpha : 1, Math.max(0, this.#worldTime(running) - this.#drawnTime));
    this.#drawnTime = this.#worldTime(running);
    this.#aiDebugger.draw(world, this.#plan);
    const { stage } = this.host;
    const { canvas, camera } = stage;
    // A paused world is not rendered again, which saves battery.
    const frameKey = `${[this.#drawnTime, this.#aiDebugger.overlay, this.#aiDebugger.inspector.selected, canvas.width, canvas.height, camera.zoom]}`;
    if (running || frameKey !== this.#frameKey) {
      stage.render();
      this.#drawMs.add(performance.now() - began);
    } else {
      stage.batch.flush();
    }
    this.#frameKey = frameKey;
    if (began >= this.#uiUpdateAt) this.#updateUi(world);
  }

  /** The game's world. A game may replace it, and then the recording goes on, while the timings start afresh. */
  #watch(): World {
    const { world } = this.#game;
    if (world === this.#watched) return world;
    this.#watched = world;
    this.#recordingControls.follow(world);
    this.#stepMs = new RollingMedian();
    this.#drawMs = new RollingMedian();
    // Any command may change the picture, also while the world is paused.
    world.onCommand(() => this.redraw());
    return world;
  }

  #worldTime(running: boolean): number {
    const { time, alpha, pack } = this.#game.world;
    return time + (running ? alpha : 1) / pack.tickRate;
  }

  #step(): boolean {
    this.#slowFrames = 0;
    const world = this.#watch();
    if (!this.#game.beforeStep(1 / world.pack.tickRate)) return false;
    const began = performance.now();
    world.step();
    this.#stepMs.add(performance.now() - began);
    return true;
  }

  /** Advances the world. Returns false if the game paused it or the frame's step budget ran out. */
  #advance(seconds: number): boolean {
    const began = performance.now();
    let [asked, steps, inGame, running] = [0, 0, 0, true];
    const beforeStep = (dt: number): boolean => {
      const now = performance.now();
      running =
        (asked++ === 0 || now - began < (this.options.stepBudget ?? STEP_BUDGET_MS)) && this.#game.beforeStep(dt);
      inGame += performance.now() - now;
      return running;
    };
    for (let left = seconds; left > 0 && running; left -= SLICE_SECONDS) {
      steps += this.#game.world.advance(Math.min(left, SLICE_SECONDS), beforeStep);
    }
    if (steps > 0) this.#stepMs.add((performance.now() - began - inGame) / steps);
    return running;
  }

  #tap(place: Point): void {
    const enemy = this.#aiDebugger.pick(this.#game.world, this.#skins, place);
    this.#game.tap?.(place, enemy);
  }

  #updateUi(world: World): void {
    this.#uiUpdateAt = performance.now() + UI_UPDATE_MS;
    const { type, count } = world.columns;
    this.#bestiary.count(type.subarray(0, count));
    this.#aiDebugger.inspector.refresh(world);
    setText(this.#tick, whole(world.tick));
    this.#game.updateUi({ step: this.#stepMs.value, draw: this.#drawMs.value });
  }

  #fillPanel(): void {
    const dice = el('button.action', { onclick: () => this.reseed() }, 'New');
    this.#enginePage.append(
      ...this.options.sections,
      this.#recordingControls.element,
      this.#aiDebugger.section(this.#pack.grid !== undefined),
      section('Enemies', this.#bestiary.element),
      section(
        'World',
        el('div.row', {}, el('label', {}, 'Seed', this.#seed), dice, el('span', {}, 'Tick ', this.#tick)),
      ),
    );
    this.host.panel.append(el('div.pages', {}, this.#pages.element), this.#enginePage, this.#editor.element);
    this.#showPage('engine');
  }

  #showPage(page: 'engine' | 'editor'): void {
    this.#pages.show(page);
    this.#enginePage.hidden = page !== 'engine';
    this.#editor.element.hidden = page !== 'editor';
    if (page === 'editor') this.#editor.reveal();
  }
}
