import { EnemyFlag, type Pack, type Player, type PlayerId, type Point, type World, type WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Look } from '../art/looks.js';
import { PROPS } from '../art/props.js';
import { createDarts, fillDarts } from '../draw/darts.js';
import { forCellsInView, paintFurnishings } from '../draw/dungeon.js';
import { Effects } from '../draw/effects.js';
import { type Body, paintFooting, type Standing } from '../draw/enemy-painter.js';
import { hurtFlash, paintFighter } from '../draw/fighter.js';
import { type Instances, packColor } from '../draw/instances.js';
import { groundOf, paintTurf } from '../draw/scenery.js';
import type { Stage } from '../draw/stage.js';
import { bearing, distance, lerp } from '../geometry.js';
import { WorldView } from '../local/world-view.js';
import { type Kind, type Zone, zoneOf } from '../zone.js';

/** Beyond this many, enemies are darts and their events are not shown. */
export const MOST_FIGURES = 10_000;

/** What drawing remembers of a player. Times are the world's. */
interface Motion {
  previous?: Point;
  angle: number;
  struckAt: number;
  hurtAt: number;
}

/** Draws a recorded world, whatever its game, for as long as it keeps one pack. */
export class ReplayView {
  readonly pack: Pack;
  readonly zone: Zone;
  readonly looks: Look[];
  #darts!: Instances;
  #effects!: Effects;
  #worldView!: WorldView;
  readonly #colors: Uint32Array;
  readonly #motions = new Map<PlayerId, Motion>();

  constructor(
    private readonly world: World,
    private readonly stage: Stage,
  ) {
    this.pack = world.pack as Pack;
    this.zone = zoneOf(this.pack.source);
    this.looks = this.pack.types.map(({ id }) => (this.zone.kinds.get(id) as Kind).look);
    this.#colors = Uint32Array.from(this.looks, ({ color }) => packColor(color, 1));
    this.#layGround();
    this.forget();
  }

  /** After a jump, nothing that was going on still is. */
  forget(): void {
    this.#effects = new Effects();
    this.#worldView = new WorldView(this.world, this.looks, this.#effects);
    this.#motions.clear();
  }

  beforeStep(): void {
    for (const player of this.#players()) this.#motionOf(player.id).previous = player;
  }

  show(event: WorldEvent): void {
    const { world } = this;
    if (world.count > MOST_FIGURES) return;
    this.#effects.now = world.time;
    this.#worldView.show(event, this.stage.brush);
    if (event.kind === 'damaged' && event.by !== undefined) this.#motionOf(event.by).struckAt = world.time;
    const victim = event.kind === 'playerHit' && world.player(event.player);
    if (!victim) return;
    this.#motionOf(victim.id).hurtAt = world.time;
    this.#effects.number({ x: victim.x, y: victim.y - this.zone.unit * 2.6 }, event.amount, PALETTE.rose, 20);
  }

  placeOf(player: Player, alpha: number): Point {
    const { previous = player } = this.#motionOf(player.id);
    return { x: lerp(previous.x, player.x, alpha), y: lerp(previous.y, player.y, alpha) };
  }

  draw(alpha: number, time: number, followed: PlayerId | undefined): void {
    const { world, zone } = this;
    const { brush } = this.stage;
    this.#effects.now = time;
    this.#followDoors();
    if (zone.setting === 'field') paintTurf(brush, zone, time);
    else paintFurnishings(brush, zone.plan, time);
    const company = this.#players().map((player) => this.#standing(player, alpha, time, player.id === followed));
    const thronged = world.count > MOST_FIGURES;
    if (thronged) fillDarts(this.#darts, world.columns, alpha, this.#colors);
    else this.#darts.upload(0);
    if (thronged) for (const { paint } of company) paint();
    else this.#worldView.draw(brush, alpha, company);
    this.#effects.draw(brush);
  }

  #layGround(): void {
    this.#darts = createDarts(this.stage.camera);
    this.stage.setLayers(groundOf(this.stage.camera, this.zone), this.#darts);
  }

  /** Cells that the game has shut or opened are drawn as wall or floor once they are in view. */
  #followDoors(): void {
    const { plan } = this.zone;
    const before = plan.changes;
    forCellsInView(this.stage.camera, plan, (column, row) =>
      plan.setBlocked(column, row, this.world.isBlocked(column, row)),
    );
    if (plan.changes !== before) this.#layGround();
  }

  #players(): Player[] {
    return this.world.players().map((id) => this.world.player(id) as Player);
  }

  #motionOf(id: PlayerId): Motion {
    const motion = this.#motions.get(id) ?? { angle: 0, struckAt: -1, hurtAt: -1 };
    this.#motions.set(id, motion);
    return motion;
  }

  #standing(player: Player, alpha: number, time: number, followed: boolean): Standing {
    const { brush } = this.stage;
    const motion = this.#motionOf(player.id);
    const { previous = player } = motion;
    const moving = distance(previous, player) > 0;
    if (moving) motion.angle = bearing(previous, player);
    const color = followed ? PALETTE.lime : PALETTE.sky;
    const afoot = this.zone.setting !== 'arena';
    const body: Body = {
      id: 0,
      look: { figure: afoot ? PROPS.wanderer : PROPS.ship, color, upright: afoot },
      ...this.placeOf(player, alpha),
      radius: Math.max(this.zone.unit * (afoot ? 0.85 : 1.3), 5 * brush.camera.pixel),
      angle: motion.angle,
      health: player.alive ? 1 : 0,
      flash: hurtFlash(time - motion.hurtAt),
      windup: 0,
      grown: 1,
      flags: moving ? EnemyFlag.moving : 0,
    };
    paintFooting(brush, body, time);
    const paint = (): void => {
      if (afoot) paintFighter(brush, body, time, PROPS.sword, time - motion.struckAt);
      else brush.figure(PROPS.ship, body.x, body.y, body.radius * 2, color, { ...body, alpha: player.alive ? 1 : 0.4 });
      const health = player.hp / player.maxHp;
      if (health < 1) brush.meter(body.x, body.y + body.radius * (afoot ? 1 : 2.6), body.radius * 3.4, health, color);
    };
    return { y: body.y, paint };
  }
}
