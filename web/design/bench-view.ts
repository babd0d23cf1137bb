import type { Enemy, Player, Point } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Skin } from '../art/skins.js';
import { groundOf } from '../draw/scenery.js';
import type { Stage } from '../draw/stage.js';
import { clamp, dampFactor, distance, lerp } from '../geometry.js';
import { CopiedWorld } from '../local/drawn-world.js';
import { pickEnemy } from '../local/pick.js';
import { ZoneView } from '../local/zone-view.js';
import { type Zone, zoneOf } from '../zone.js';
import type { Frame, Loaded } from './bench.js';

/** The width of the view, in a zone's `unit`s. It widens to keep both the player and the enemy in sight. */
const SPAN = { least: 80, most: 400 };

/** Draws the copies of the workbench's world, for one version of its pack. */
export class BenchView {
  readonly #world: CopiedWorld;
  readonly #view: ZoneView;
  #frame: Frame;

  constructor(
    private readonly stage: Stage,
    { pack, source, setup, restarted }: Loaded,
    first: Frame,
  ) {
    const found = zoneOf(source);
    const zone: Zone = {
      ...found,
      // Shapes and ranges are easiest to judge on a plain grid, and against a player of its true size.
      setting: found.setting === 'field' ? 'arena' : found.setting,
      unit: Math.max(source.player.radius ?? 0, found.unit / 4),
    };
    this.#frame = first;
    this.#world = new CopiedWorld(pack, first.world);
    this.#view = new ZoneView(this.#world, stage, zone, zone.kinds.get(setup.enemy)?.skin.upright ?? false);
    stage.setLayers(groundOf(stage.camera, zone));
    stage.camera.update(0);
    if (restarted) stage.camera.reset(...this.#framing());
    stage.camera.update(0);
  }

  get subject(): Enemy | undefined {
    return this.#world.enemy(this.#frame.story.subject ?? -1);
  }

  describe(type: string): { name: string; skin: Skin } | undefined {
    return this.#view.zone.kinds.get(type);
  }

  enemyAt(place: Point): number | undefined {
    const { columns } = this.#world;
    return columns.id[pickEnemy(columns, this.#view.skins, place, this.stage.camera)];
  }

  /** Draws the next frame, which is `seconds` of game time after the last. */
  draw(frame: Frame, seconds: number): void {
    const { camera, batch } = this.stage;
    const { alpha, events, world } = frame;
    if (world.time !== this.#world.time) this.#view.beforeStep();
    this.#frame = frame;
    this.#world.copy = world;
    for (const event of events) this.#view.show(event);
    const [middle, span] = this.#framing();
    camera.follow(middle, seconds);
    camera.span = lerp(camera.span, span, dampFactor(1.5, seconds));
    camera.update(seconds || 1);
    const { subject } = this;
    if (subject && world.columns.count > 1)
      batch.ring(subject.x, subject.y, subject.radius * 2.8, 1, PALETTE.white, 0.35);
    this.#view.draw(alpha, world.time + alpha / this.#world.pack.tickRate, this.#player.id);
    this.stage.render();
  }

  get #player(): Player {
    return [...this.#frame.world.players.values()][0];
  }

  #framing(): [middle: Point, span: number] {
    const { camera } = this.stage;
    const player = this.#view.positionOf(this.#player, this.#frame.alpha);
    const enemy = this.subject ?? { ...player, radius: 0 };
    const unit = Math.max(this.#view.zone.unit, enemy.radius / 3);
    // The span that shows one world unit across the stage's shorter side.
    const fit = camera.span / (camera.pixel * camera.zoom * Math.min(camera.width, camera.height));
    const gap = distance(player, enemy);
    const span = clamp((gap + unit * 28) * fit, unit * SPAN.least, unit * SPAN.most);
    const share = gap * fit < span ? 0.5 : 0;
    return [{ x: lerp(player.x, enemy.x, share), y: lerp(player.y, enemy.y, share) }, span];
  }
}
