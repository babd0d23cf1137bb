import { EnemyFlag, type Pack, type Player, type PlayerId, type Point, type World, type WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { Skin } from '../art/skins.js';
import { createCrowdLayer, fillCrowdLayer } from '../draw/crowd-layer.js';
import { forCellsInView, paintDungeonProps } from '../draw/dungeon.js';
import { Effects } from '../draw/effects.js';
import { type Body, type DepthSorted, paintShadow } from '../draw/enemy-painter.js';
import { hurtFlash, paintFighter } from '../draw/fighter.js';
import { type Instances, packColor } from '../draw/instances.js';
import { groundOf, paintGrass } from '../draw/scenery.js';
import type { Stage } from '../draw/stage.js';
import { angleTo, distance, lerp } from '../geometry.js';
import { WorldView } from '../local/world-view.js';
import { type Kind, type Zone, zoneOf } from '../zone.js';

/** Above this many enemies, they are drawn as plain triangles and their events are not shown. */
export const MAX_SPRITES = 10_000;

/** A player's animation state. Times are in world seconds. */
interface Motion {
  previous?: Point;
  angle: number;
  struckAt: number;
  hurtAt: number;
}

/** Draws any recorded world. A view is tied to one pack, so a new one is made if the pack changes. */
export class ReplayView {
  readonly pack: Pack;
  readonly zone: Zone;
  readonly skins: Skin[];
  #crowdLayer!: Instances;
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
    this.skins = this.pack.types.map(({ id }) => (this.zone.kinds.get(id) as Kind).skin);
    this.#colors = Uint32Array.from(this.skins, ({ color }) => packColor(color, 1));
    this.#buildGround();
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
    if (world.count > MAX_SPRITES) return;
    this.#effects.now = world.time;
    this.#worldView.show(event, this.stage.batch);
    if (event.kind === 'damaged' && event.by !== undefined) this.#motionOf(event.by).struckAt = world.time;
    const victim = event.kind === 'playerHit' && world.player(event.player);
    if (!victim) return;
    this.#motionOf(victim.id).hurtAt = world.time;
    this.#effects.number({ x: victim.x, y: victim.y - this.zone.unit * 2.6 }, event.amount, PALETTE.rose, 20);
  }

  positionOf(player: Player, alpha: number): Point {
    const { previous = player } = this.#motionOf(player.id);
    return { x: lerp(previous.x, player.x, alpha), y: lerp(previous.y, player.y, alpha) };
  }

  draw(alpha: number, time: number, followed: PlayerId | undefined): void {
    const { world, zone } = this;
    const { batch } = this.stage;
    this.#effects.now = time;
    this.#syncDoors();
    if (zone.setting === 'field') paintGrass(batch, zone, time);
    else paintDungeonProps(batch, zone.plan, time);
    const others = this.#players().map((player) =>
      this.#depthSortedPlayer(player, alpha, time, player.id === followed),
    );
    const isHugeCrowd = world.count > MAX_SPRITES;
    if (isHugeCrowd) fillCrowdLayer(this.#crowdLayer, world, alpha, this.#colors);
    else this.#crowdLayer.upload(0);
    if (isHugeCrowd) for (const { paint } of others) paint();
    else this.#worldView.draw(batch, alpha, others);
    this.#effects.draw(batch);
  }

  #buildGround(): void {
    this.#crowdLayer = createCrowdLayer(this.stage.camera);
    this.stage.setLayers(groundOf(this.stage.camera, this.zone), this.#crowdLayer);
  }

  /** Copies doors that are in view from the world to the floor plan, and rebuilds the ground if any has changed. */
  #syncDoors(): void {
    const { plan } = this.zone;
    const before = plan.changes;
    forCellsInView(this.stage.camera, plan, (column, row) =>
      plan.setBlocked(column, row, this.world.isBlocked(column, row)),
    );
    if (plan.changes !== before) this.#buildGround();
  }

  #players(): Player[] {
    return this.world.players().map((id) => this.world.player(id) as Player);
  }

  #motionOf(id: PlayerId): Motion {
    const motion = this.#motions.get(id) ?? { angle: 0, struckAt: -1, hurtAt: -1 };
    this.#motions.set(id, motion);
    return motion;
  }

  #depthSortedPlayer(player: Player, alpha: number, time: number, followed: boolean): DepthSorted {
    const { batch } = this.stage;
    const motion = this.#motionOf(player.id);
    const { previous = player } = motion;
    const moving = distance(previous, player) > 0;
    if (moving) motion.angle = angleTo(previous, player);
    const color = followed ? PALETTE.lime : PALETTE.sky;
    const onFoot = this.zone.setting !== 'arena';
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
    return { y: body.y, paint };
  }
}
