import { EnemyFlag, type Player, type PlayerId, type Point, type WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { Skin } from '../art/skins.js';
import { paintDungeonProps } from '../draw/dungeon.js';
import { Effects } from '../draw/effects.js';
import { type Body, type DepthSorted, paintShadow } from '../draw/enemy-painter.js';
import { hurtFlash, paintFighter } from '../draw/fighter.js';
import { paintGrass } from '../draw/scenery.js';
import type { Stage } from '../draw/stage.js';
import { angleTo, distance, lerp } from '../geometry.js';
import type { Kind, Zone } from '../zone.js';
import type { DrawnPack, DrawnWorld } from './drawn-world.js';
import { depthBehind } from './player-depth.js';
import { WorldView } from './world-view.js';

/** A player's animation state. Times are in world seconds. */
interface Motion {
  previous?: Point;
  angle: number;
  struckAt: number;
  hurtAt: number;
}

/** Draws a world of any pack, with its players and scenery but not its ground. A view is tied to one pack. */
export class ZoneView {
  readonly pack: DrawnPack;
  readonly skins: Skin[];
  #effects!: Effects;
  #worldView!: WorldView;
  readonly #motions = new Map<PlayerId, Motion>();

  constructor(
    protected readonly world: DrawnWorld,
    protected readonly stage: Stage,
    readonly zone: Zone,
    /** Whether players are drawn as people, or as ships. */
    private readonly onFoot: boolean,
  ) {
    this.pack = world.pack;
    this.skins = this.pack.types.map(({ id }) => (zone.kinds.get(id) as Kind).skin);
    this.clearEffects();
  }

  /** Drops running effects and animations. Call it after a seek. */
  clearEffects(): void {
    this.#effects = new Effects();
    this.#worldView = new WorldView(this.world, this.skins, this.#effects);
    this.#motions.clear();
  }

  beforeStep(): void {
    for (const player of this.#players()) this.#motionOf(player.id).previous = player;
  }

  show(event: WorldEvent): void {
    const { world } = this;
    this.#effects.now = world.time;
    this.#worldView.show(event, this.stage.batch);
    if (event.kind === 'damaged' && event.by !== undefined) this.#motionOf(event.by).struckAt = world.time;
    const victim = event.kind === 'playerHit' && event.status === undefined && world.player(event.player);
    if (!victim) return;
    this.#motionOf(victim.id).hurtAt = world.time;
    this.#effects.number({ x: victim.x, y: victim.y - this.zone.unit * 2.6 }, event.amount, PALETTE.rose, 20);
  }

  positionOf(player: Player, alpha: number): Point {
    const { previous = player } = this.#motionOf(player.id);
    return { x: lerp(previous.x, player.x, alpha), y: lerp(previous.y, player.y, alpha) };
  }

  /** With `withEnemies` false, the caller draws them in some cheaper way. */
  draw(alpha: number, time: number, followed: PlayerId | undefined, withEnemies = true): void {
    const { zone } = this;
    const { batch } = this.stage;
    this.#effects.now = time;
    if (zone.setting === 'field') paintGrass(batch, zone, time);
    else paintDungeonProps(batch, zone.plan, time);
    const players = this.#players();
    const own = players.find(({ id }) => id === followed);
    const others = players.map((player) => this.#depthSortedPlayer(player, alpha, time, own));
    if (withEnemies) this.#worldView.draw(batch, alpha, others);
    else for (const { paint } of others) paint();
    this.#effects.draw(batch);
  }

  #players(): Player[] {
    return this.world.players().map((id) => this.world.player(id) as Player);
  }

  #motionOf(id: PlayerId): Motion {
    const motion = this.#motions.get(id) ?? { angle: 0, struckAt: -1, hurtAt: -1 };
    this.#motions.set(id, motion);
    return motion;
  }

  #depthSortedPlayer(player: Player, alpha: number, time: number, own: Player | undefined): DepthSorted {
    const { batch } = this.stage;
    const motion = this.#motionOf(player.id);
    const { previous = player } = motion;
    const moving = distance(previous, player) > 0;
    if (moving) motion.angle = angleTo(previous, player);
    const color = player === own ? PALETTE.lime : PALETTE.sky;
    const { onFoot } = this;
    const body: Body = {
      id: 0,
      skin: { sprite: onFoot ? PROPS.wanderer : PROPS.ship, color, upright: onFoot },
      ...this.positionOf(player, alpha),
      radius: Math.max(this.zone.unit * (onFoot ? 0.85 : 1.3), 5 * batch.camera.pixel),
      angle: motion.angle,
      health: player.alive ? 1 : 0,
      flash: hurtFlash(time - motion.hurtAt),
      windup: 0,
      spawnScale: 1,
      flags: moving ? EnemyFlag.moving : 0,
    };
    paintShadow(batch, body, time);
    const paint = (): void => {
      if (onFoot) paintFighter(batch, body, time, PROPS.sword, time - motion.struckAt);
      else batch.sprite(PROPS.ship, body.x, body.y, body.radius * 2, color, { ...body, alpha: player.alive ? 1 : 0.4 });
      const health = player.hp / player.maxHp;
      if (health < 1)
        batch.healthBar(body.x, body.y + body.radius * (onFoot ? 1 : 2.6), body.radius * 3.4, health, color);
    };
    const depth = player === own ? body.y : depthBehind(own && this.positionOf(own, alpha), body, body.radius);
    return { y: depth, paint };
  }
}
