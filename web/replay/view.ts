import type { Pack, PlayerId, World, WorldEvent } from 'mobwright';
import { paintPickups } from '../arena/pickups.js';
import { createCrowdLayer, fillCrowdLayer } from '../draw/crowd-layer.js';
import { forCellsInView } from '../draw/dungeon.js';
import { type Instances, packColor } from '../draw/instances.js';
import { groundOf } from '../draw/scenery.js';
import type { Stage } from '../draw/stage.js';
import { noteFate } from '../local/fates.js';
import { ZoneView } from '../local/zone-view.js';
import { zoneOf } from '../zone.js';

/** Above this many enemies, they are drawn as plain triangles and their events are not shown. */
export const MAX_SPRITES = 10_000;

/** Draws any recorded world, with its doors and, however large, its crowd. */
export class ReplayView extends ZoneView {
  declare protected readonly world: World;
  #crowdLayer!: Instances;
  readonly #colors = Uint32Array.from(this.skins, ({ color }) => packColor(color, 1));

  constructor(world: World, stage: Stage) {
    const zone = zoneOf((world.pack as Pack).source);
    super(world, stage, zone, zone.setting !== 'arena');
    this.#buildGround();
  }

  override show(event: WorldEvent): void {
    if (this.world.count > MAX_SPRITES) noteFate(this.world, event);
    else super.show(event);
  }

  override draw(alpha: number, time: number, followed: PlayerId | undefined): void {
    this.#syncDoors();
    const isHugeCrowd = this.world.count > MAX_SPRITES;
    if (isHugeCrowd) fillCrowdLayer(this.#crowdLayer, this.world, alpha, this.#colors);
    else this.#crowdLayer.upload(0);
    paintPickups(this.stage.batch, this.world, time);
    super.draw(alpha, time, followed, !isHugeCrowd);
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
}
