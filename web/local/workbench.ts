import type { Pack, Point, World } from 'mobwright';
import { parsePack } from 'mobwright/yaml';
import { writeSetting } from '../address.js';
import { type Look, looksOf } from '../art/looks.js';
import { FloorPlan } from '../floor-plan.js';
import { clamp } from '../geometry.js';
import type { Scene, SceneHost } from '../scene.js';
import { Bestiary } from '../ui/bestiary.js';
import { Choice, section } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { whole } from '../ui/format.js';
import { onTap } from '../ui/pointer.js';
import { Median } from './median.js';
import { Minds } from './minds.js';
import { PackEditor } from './pack-editor.js';
import { Tape } from './tape.js';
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
  /** For a scene that times its steps, to which a recorder would add. */
  recordsOnRequest?: boolean;
  start(pack: Pack, seed: number | string, looks: Look[]): LocalGame;
}

const REPORT_MS = 200;
/** The most that `advance` takes at once. */
const SLICE_SECONDS = 0.25;
const LONGEST_SKIP_SECONDS = 900;

const newSeed = (): number => Math.floor(Math.random() * 100_000);

/** What every local scene shares: time controls, the seed, the inspector, the overlay and the pack editor. */
export class Workbench implements Scene {
  readonly #transport: Transport;
  readonly #minds: Minds;
  readonly #tape: Tape;
  readonly #bestiary = new Bestiary();
  readonly #tick = el('output', { ariaLabel: 'Tick', ariaLive: 'off' });
  readonly #seed = el('input', { ariaLabel: 'Seed', onchange: () => this.restart() });
  readonly #stepMs = new Median();
  readonly #drawMs = new Median();
  #pack: Pack;
  #looks: Look[] = [];
  #game!: LocalGame;
  #plan = new FloorPlan();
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
    this.#minds = new Minds(stage.brush, settings.has('minds'));
    this.#tape = new Tape(options.recordsOnRequest ?? false);
    this.#seed.value = settings.get('seed') || `${newSeed()}`;
    this.#transport = new Transport({ step: () => this.#step(), restart: () => this.restart() }, signal);
    hud.append(this.#minds.inspector.element, this.#transport.element);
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
    this.#tape.follow(this.#game.world);
    this.#pack = pack;
    this.#looks = looks;
    this.#plan = new FloorPlan(pack.grid);
    this.#drawnTime = this.#reportAt = 0;
    this.#picture = '';
    this.#bestiary.list(pack.types, looks);
    this.#minds.inspector.close();
    writeSetting('seed', seed);
  }

  reseed(): void {
    this.#seed.value = `${newSeed()}`;
    this.restart();
  }

  frame(seconds: number): void {
    const running = !this.#transport.paused && this.#advance(seconds * this.#transport.speed);
    const { world } = this.#game;
    this.#tape.follow(world);
    const began = performance.now();
    this.#game.draw(running ? world.alpha : 1, Math.max(0, this.#worldTime(running) - this.#drawnTime));
    this.#drawnTime = this.#worldTime(running);
    this.#minds.draw(world, this.#plan);
    const { stage } = this.host;
    const { canvas, camera } = stage;
    // A world that stands still is not rendered again, which spares the battery.
    const picture = `${[this.#drawnTime, world.count, this.#minds.overlay, this.#minds.inspector.selected, canvas.width, canvas.height, camera.zoom]}`;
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

  #tap(place: Point): void {
    const enemy = this.#minds.pick(this.#game.world, this.#looks, place);
    this.#game.tap?.(place, enemy);
  }

  #report(world: World): void {
    this.#reportAt = performance.now() + REPORT_MS;
    const { type, count } = world.columns;
    this.#bestiary.count(type.subarray(0, count));
    this.#minds.inspector.refresh(world);
    setText(this.#tick, whole(world.tick));
    this.#game.report({ step: this.#stepMs.value, draw: this.#drawMs.value });
  }

  #fillPanel(): void {
    const dice = el('button.action', { onclick: () => this.reseed() }, 'New');
    const engine = el(
      'div.page',
      {},
      ...this.options.sections,
      this.#tape.element,
      this.#minds.section(this.#pack.grid !== undefined),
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
