import type { EnemyType, Point, WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { Skin } from '../art/skins.js';
import { paintDungeonProps } from '../draw/dungeon.js';
import { Effects } from '../draw/effects.js';
import { SPRITE_SCALE } from '../draw/enemy-painter.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';
import { angleTo, clamp, distance, pointAt } from '../geometry.js';
import { WorldView } from '../local/world-view.js';
import type { Battle } from './battle.js';

/** In CSS pixels: the room that the HUD takes above and below the map together, and the gap between a lane's arrows. */
const HUD_HEIGHT = 130;
const ARROW_GAP = 44;
const MAX_ARROWS = 200;
/** World units in view, for a pack that has no walls to frame. */
const OPEN_SPAN = 600;

/** Draws a battle, with the whole map in view. */
export class SiegeView {
  readonly #effects = new Effects();
  readonly #worldView: WorldView;

  constructor(
    private readonly battle: Battle,
    private readonly skins: readonly Skin[],
    private readonly batch: SpriteBatch,
  ) {
    this.#worldView = new WorldView(battle.world, skins, this.#effects);
  }

  show(event: WorldEvent): void {
    this.#effects.now = this.battle.world.time;
    this.#worldView.show(event, this.batch);
  }

  /** `pointer` is where the `tower` would go. `lookAt` is how far the view has been dragged from the map's middle. */
  draw(alpha: number, seconds: number, tower: EnemyType | undefined, pointer: Point | undefined, lookAt: Point): void {
    const { batch, battle } = this;
    const time = battle.world.time + alpha / battle.world.pack.tickRate;
    this.#effects.now = time;
    this.#frame(seconds, lookAt);
    paintDungeonProps(batch, battle.plan, time);
    for (const points of battle.lanes)
      this.#drawLane(
        points.map(([x, y]) => ({ x, y })),
        time,
      );
    this.#worldView.draw(batch, alpha, []);
    this.#effects.draw(batch);
    if (tower && pointer) this.#drawGhost(tower, pointer);
  }

  #frame(seconds: number, lookAt: Point): void {
    const { camera } = this.batch;
    const { columns, rows, cell, grid } = this.battle.plan;
    const [width, height] = rows > 0 ? [columns * cell, rows * cell] : [OPEN_SPAN, OPEN_SPAN];
    const middle = rows > 0 ? { x: grid.x + width / 2, y: grid.y + height / 2 } : this.battle.world.pack.player.start;
    const pixel = Math.max(width / camera.width, height / Math.max(camera.height / 2, camera.height - HUD_HEIGHT));
    camera.update(0);
    camera.span *= pixel / (camera.pixel * camera.zoom);
    lookAt.x = clamp(lookAt.x, -width / 2, width / 2);
    lookAt.y = clamp(lookAt.y, -height / 2, height / 2);
    Object.assign(camera, { x: middle.x + lookAt.x, y: middle.y + lookAt.y });
    camera.update(seconds || 1);
  }

  #drawLane(points: Point[], time: number): void {
    const { batch } = this;
    const { pixel } = batch.camera;
    for (let at = 1; at < points.length; at++) {
      const [from, to] = [points[at - 1], points[at]];
      const [angle, length] = [angleTo(from, to), distance(from, to)];
      const gap = Math.max(ARROW_GAP * pixel, length / MAX_ARROWS);
      batch.line(from, to, 16, PALETTE.ink, 0.22);
      for (let along = ((time / 2) % 1) * gap; along < length; along += gap) {
        const { x, y } = pointAt(from, angle, along);
        batch.sprite(PROPS.pointer, x, y, 5 * pixel, PALETTE.rose, { angle, alpha: 0.35 });
      }
    }
    const end = points[points.length - 1];
    batch.glow(end.x, end.y, 40 * pixel, PALETTE.gold, 0.25);
    batch.sprite(PROPS.gem, end.x, end.y, 13 * pixel, PALETTE.gold);
  }

  #drawGhost(tower: EnemyType, { x, y }: Point): void {
    const { batch, battle } = this;
    const { types, skills } = battle.world.pack;
    const { sprite, color } = this.skins[types.indexOf(tower)];
    const tone = battle.obstacle(tower, { x, y }) ? PALETTE.rose : color;
    const range = Math.max(0, ...tower.forms[0].skills.map((index) => skills[index].range ?? 0));
    batch.disc(x, y, range, tone, 0.06);
    batch.ring(x, y, range, 1, tone, 0.5);
    batch.sprite(sprite, x, y, tower.radius * SPRITE_SCALE, tone, { alpha: 0.55 });
  }
}
