import type { Pack, Point, World } from 'mobwright';
import { parsePack } from 'mobwright/yaml';
import { writeSetting } from '../address.js';
import { PALETTE } from '../art/color.js';
import { type Look, looksOf } from '../art/looks.js';
import { FIGURE_SCALE } from '../draw/enemy-painter.js';
import { DUNGEON_KEY, OVERLAY_KEY, paintIntent, paintWalls } from '../draw/overlay.js';
import { FloorPlan } from '../floor-plan.js';
import { clamp, distance } from '../geometry.js';
import type { Scene, SceneHost } from '../scene.js';
import { Bestiary } from '../ui/bestiary.js';
import { Choice, colorKey, note, section, toggle } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { whole } from '../ui/format.js';
import { onTap } from '../ui/pointer.js';
import { Inspector } from './inspector.js';
import { intentOf, intentsInView } from './intents.js';
import { Median } from './median.js';
import { PackEditor } from './pack-editor.js';
import { Transport } from './transport.js';

/** Milliseconds of the processor's time, as medians of the latest samples. */
export interface Timings {
  step: number;
  draw: number;
}

/** One playing of a local scene, from a start to the next restart. */
export interface LocalGame {
  readonly world: World;
  /** As `advance`'s `onStep`: false holds the world still. */
  beforeStep(dt: number): boolean;
  /** `alpha` is how far to draw between the last two steps; `seconds` is the world's time since the last frame. */
  draw(alpha: number, seconds: number): void;
  /** Refreshes its figures in the page, a few times a second. */
  report(timings: Timings): void;
  /** A click, and the enemy under it, which the inspector shows too. */
  tap?(place: Point, enemy: number | undefined): void;
}

export interface LocalSceneOptions {
  /** The YAML that the editor starts with. */
  text: string;
  /** The scene's own sections of the panel. */
  sections: Node[];
  /** Milliseconds that one frame may spend on steps. Beyond it the world slows down, and the page stays responsive. */
  stepBudget?: number;
  start(pack: Pack, seed: number | string, looks: Look[]): LocalGame;
}

const REPORT_MS = 200;
const PICK_PIXELS = 36;
/** The most that `advance` takes at once. */
const SLICE_SECONDS = 0.25;
const LONGEST_SKIP_SECONDS = 900;

const newSeed = (): number => Math.floor(Math.random() * 100_000);

/** What every local scene shares: time controls, the seed, the inspector, the overlay and the pack editor. */
export class Workbench implements Scene {
  readonly #transport: Transport;
  readonly #inspector = new Inspector();
  readonly #bestiary = new Bestiary();
  readonly #tick = el('output', { ariaLabel: 'Tick', ariaLive: 'off' });
  readonly #seed = el('input', { ariaLabel: 'Seed', onchange: () => this.restart() });
  readonly #stepMs = new Median();
  readonly #drawMs = new Median();
  #pack: Pack;
  #looks: Look[] = [];
  #game!: LocalGame;
  #plan = new FloorPlan();
  #overlay: boolean;
  #drawnTime = 0;
  #reportAt = 0;
  /** All that the last frame's look depended on. */
  #picture = '';

  constructor(
    private readonly host: SceneHost,
    private readonly options: LocalSceneOptions,
  ) {
    const { settings, signal, hud, stage } = host;
    this.#pack = parsePack(options.text);
    this.#overlay = settings.has('minds');
    this.#seed.value = settings.get('seed') || `${newSeed()}`;
    this.#transport = new Transport({ step: () => this.#step(), restart: () => this.restart() }, signal);
    hud.append(this.#inspector.element, this.#transport.element);
    this.#fillPanel();
    onTap(stage.canvas, signal, (at) => this.#tap(stage.camera.toWorld(at)));
    this.restart();
    const skipTo = clamp(Number(settings.get('at')) || 0, 0, LONGEST_SKIP_SECONDS);
    while (this.#game.world.time < skipTo && this.#step());
    this.#transport.setPaused(settings.has('paused'));
  }

  restart(pack = this.#pack): void {
    const seed = this.#seed.value.trim() || '0';
    const looks = looksOf(pack.types);
    // `seed=7` is the world of `createWorld(pack, { seed: 7 })`.
    this.#game = this.options.start(pack, Number.isFinite(Number(seed)) ? Number(seed) : seed, looks);
    this.#pack = pack;
    this.#looks = looks;
    this.#plan = new FloorPlan(pack.grid);
    this.#drawnTime = this.#reportAt = 0;
    this.#picture = '';
    this.#bestiary.list(pack.types, looks);
    this.#inspector.close();
    writeSetting('seed', seed);
  }

  reseed(): void {
    this.#seed.value = `${newSeed()}`;
    this.restart();
  }

  frame(seconds: number): void {
    const running = !this.#transport.paused && this.#advance(seconds * this.#transport.speed);
    const { world } = this.#game;
    const began = performance.now();
    this.#game.draw(running ? world.alpha : 1, Math.max(0, this.#worldTime(running) - this.#drawnTime));
    this.#drawnTime = this.#worldTime(running);
    this.#drawMinds(world);
    const { stage } = this.host;
    const { canvas, camera } = stage;
    // A world that stands still is not rendered again, which spares the battery.
    const picture = `${[this.#drawnTime, world.count, this.#overlay, this.#inspector.selected, canvas.width, canvas.height, camera.zoom]}`;
    if (running || picture !== this.#picture) {
      stage.render();
      this.#drawMs.add(performance.now() - began);
    } else {
      stage.brush.flush();
    }
    this.#picture = picture;
    if (began >= this.#reportAt) this.#report(world);
  }

  #worldTime(running: boolean): number {
    const { time, alpha, pack } = this.#game.world;
    return time + (running ? alpha : 1) / pack.tickRate;
  }

  #step(): boolean {
    const { world } = this.#game;
    if (!this.#game.beforeStep(1 / world.pack.tickRate)) return false;
    const began = performance.now();
    world.step();
    this.#stepMs.add(performance.now() - began);
    return true;
  }

  /** False if the game, or the budget, held the world back. */
  #advance(seconds: number): boolean {
    const began = performance.now();
    let [asked, steps, inGame, running] = [0, 0, 0, true];
    const beforeStep = (dt: number): boolean => {
      const now = performance.now();
      running = (asked++ === 0 || now - began < (this.options.stepBudget ?? 500)) && this.#game.beforeStep(dt);
      inGame += performance.now() - now;
      return running;
    };
    for (let left = seconds; left > 0 && running; left -= SLICE_SECONDS) {
      steps += this.#game.world.advance(Math.min(left, SLICE_SECONDS), beforeStep);
    }
    if (steps > 0) this.#stepMs.add((performance.now() - began - inGame) / steps);
    return running;
  }

  /** The enemy whose figure is under a click. An upright one stands above its place. */
  #enemyAt(place: Point): number | undefined {
    const { count, id, type, x, y, radius } = this.#game.world.columns;
    let [found, least] = [-1, PICK_PIXELS * this.host.stage.camera.pixel];
    for (let at = 0; at < count; at++) {
      const lift = this.#looks[type[at]].upright ? radius[at] * 1.3 : 0;
      const miss = distance(place, { x: x[at], y: y[at] - lift }) - radius[at];
      if (miss < least) [found, least] = [at, miss];
    }
    return found < 0 ? undefined : id[found];
  }

  #tap(place: Point): void {
    const { world } = this.#game;
    const id = this.#enemyAt(place);
    this.#game.tap?.(place, id);
    const type = id === undefined ? -1 : this.#pack.types.findIndex((type) => type.id === world.enemy(id)?.type);
    if (id === undefined) this.#inspector.close();
    else this.#inspector.open(id, this.#pack.types[type].name, this.#looks[type]);
    this.#inspector.refresh(world);
  }

  #drawMinds(world: World): void {
    const { brush, camera } = this.host.stage;
    if (this.#overlay) paintWalls(brush, this.#plan, world);
    if (this.#overlay) for (const intent of intentsInView(world, camera)) paintIntent(brush, intent);
    const enemy = this.#inspector.selected === undefined ? undefined : world.enemy(this.#inspector.selected);
    const intent = enemy && intentOf(world, enemy.id, true);
    if (!intent) return;
    paintIntent(brush, intent);
    brush.ring(enemy.x, enemy.y, enemy.radius * FIGURE_SCALE + 8 * camera.pixel, 2, PALETTE.white, 1);
  }

  #report(world: World): void {
    this.#reportAt = performance.now() + REPORT_MS;
    const { type, count } = world.columns;
    this.#bestiary.count(type.subarray(0, count));
    this.#inspector.refresh(world);
    setText(this.#tick, whole(world.tick));
    this.#game.report({ step: this.#stepMs.value, draw: this.#drawMs.value });
  }

  #fillPanel(): void {
    const overlay = toggle('Draw what they think', this.#overlay, (on) => {
      this.#overlay = on;
    });
    const dice = el('button.action', { onclick: () => this.reseed() }, 'New');
    const engine = el(
      'div.page',
      {},
      ...this.options.sections,
      section(
        'Minds',
        overlay,
        colorKey({ ...OVERLAY_KEY, ...(this.#pack.grid && DUNGEON_KEY) }),
        note('Click any enemy to ask why it does what it does.'),
      ),
      section('Enemies', this.#bestiary.element),
      section(
        'World',
        el('div.row', {}, el('label', {}, 'Seed', this.#seed), dice, el('span', {}, 'Tick ', this.#tick)),
      ),
    );
    const editor = new PackEditor(this.options.text, (pack) => this.restart(pack), this.host.signal).element;
    const show = (page: HTMLElement): void => {
      for (const other of [engine, editor]) other.hidden = other !== page;
    };
    const pages = new Choice<HTMLElement>(
      'Panel page',
      [
        [engine, 'Engine'],
        [editor, 'Edit the pack'],
      ],
      show,
    );
    show(engine);
    this.host.panel.append(el('div.pages', {}, pages.show(engine).element), engine, editor);
  }
}
