import { EnemyFlag, type EnemyType, FLASH_SECONDS, type WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Skin } from '../art/skins.js';
import type { Effects } from '../draw/effects.js';
import { type Body, type DepthSorted, paintEnemy, paintShadow, SPRITE_SCALE } from '../draw/enemy-painter.js';
import { paintAreas, paintShockwaves, paintShots } from '../draw/missiles.js';
import { PackColors } from '../draw/pack-colors.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';
import { paintAffixes, paintShield, paintStatuses } from '../draw/statuses.js';
import { lerp } from '../geometry.js';
import type { DrawnWorld } from './drawn-world.js';
import { noteFate } from './fates.js';
import { Telegraphs } from './telegraphs.js';

const GROWING_SECONDS = 0.35;
/** Counting an enemy's stacks takes a look-up, so beyond this many only the flags are drawn. */
const MAX_WITH_STATUSES = 200;

type DrawnBody = Body & { affixes: number; statuses: number };

/** The ticks of statuses, and fights between enemies, would fill the view with numbers. */
function isWorthANumber({ hp, critical, status, by, byEnemy }: WorldEvent<string, 'damaged'>): boolean {
  return (hp > 0 || critical) && status === undefined && (by !== undefined || byEnemy === undefined);
}

/** Draws any local world: its enemies, statuses, missiles and telegraphs, and what its events look like. */
export class WorldView {
  readonly #kinds: Map<string, { type: EnemyType; skin: Skin }>;
  readonly #colors: PackColors;
  readonly #telegraphs: Telegraphs;

  constructor(
    private readonly world: DrawnWorld,
    private readonly skins: readonly Skin[],
    private readonly effects: Effects,
  ) {
    this.#kinds = new Map(world.pack.types.map((type, at) => [type.id, { type, skin: skins[at] }]));
    this.#colors = new PackColors(world.pack);
    this.#telegraphs = new Telegraphs(world, effects, this.#colors);
  }

  show(event: WorldEvent, batch: SpriteBatch): void {
    const { effects, world } = this;
    noteFate(world, event);
    this.#telegraphs.show(event);
    const kind = this.#kinds.get(
      'type' in event ? event.type : 'id' in event ? (world.enemy(event.id ?? -1)?.type ?? '') : '',
    );
    if (!kind) return;
    const { type, skin } = kind;
    if (event.kind === 'spawned' && event.tick > 0) {
      effects.ripple(event, type.radius * 3.5, 0, skin.color, 0.4);
    } else if (event.kind === 'spawning') {
      effects.ripple(event, 0, type.radius * 3, skin.color, event.seconds);
    } else if (event.kind === 'damaged' && isWorthANumber(event)) {
      const head = { x: event.x, y: event.y - (skin.upright ? type.radius * 3.3 : 0) };
      const pixels = (event.critical ? 19 : 12) * (skin.upright ? 1.6 : 1);
      effects.number(head, event.amount, event.critical ? PALETTE.gold : PALETTE.white, pixels);
    } else if (event.kind === 'healed') {
      const patient = world.enemy(event.id);
      if (patient) effects.ripple(patient, 0, type.radius * 3.5, PALETTE.mint, 0.8, 0.5);
    } else if (event.kind === 'died') {
      effects.burst(event, type.radius * (type.protected ? 1.8 : 1.1), skin.color, type.protected ? 30 : 9);
      if (type.protected) batch.camera.shake(9);
    } else if (event.kind === 'teleported') {
      const from = { x: event.fromX, y: event.fromY };
      effects.jump(from, event, type.radius * 1.3, event.cause === 'leash' ? PALETTE.sky : skin.color);
    } else if (event.kind === 'transformed') {
      const enemy = world.enemy(event.id);
      if (enemy) effects.burst(enemy, enemy.radius, skin.color);
    }
  }

  /** Draws the world. If `others` is given, such as the players, they and the enemies are depth-sorted together. */
  draw(batch: SpriteBatch, alpha: number, others?: DepthSorted[]): void {
    const { world, skins } = this;
    const { time } = world;
    paintAreas(batch, world.areas, alpha, this.#colors);
    paintShockwaves(batch, world.shockwaves, this.#colors, skins);
    this.#telegraphs.draw(batch);
    const bodies = this.#bodiesInView(batch, alpha);
    for (const body of bodies) {
      const { radius, affixes, skin } = body;
      paintShadow(batch, body, time);
      if (affixes) paintAffixes(batch, body, radius * SPRITE_SCALE, affixes, this.#colors, skin.upright ? 0.42 : 1);
    }
    if (others) {
      const sorted = bodies.map((body): DepthSorted => ({ y: body.y, paint: () => paintEnemy(batch, body, time) }));
      for (const { paint } of [...sorted, ...others].sort((a, b) => a.y - b.y)) paint();
    } else {
      for (const body of bodies) paintEnemy(batch, body, time);
    }
    for (const { x, y, radius, health, flags, skin } of bodies) {
      const worthABar =
        flags & (EnemyFlag.protected | EnemyFlag.resident | EnemyFlag.friendly) && !(flags & EnemyFlag.boss);
      if (worthABar && health < 1)
        batch.healthBar(
          x,
          y - radius * (skin.upright ? 3.5 : 2.9),
          radius * 3.4,
          health,
          flags & EnemyFlag.friendly ? PALETTE.mint : PALETTE.gold,
        );
    }
    this.#drawStatuses(batch, bodies);
    paintShots(batch, world.shots, alpha, this.#colors, world.pack);
  }

  #drawStatuses(batch: SpriteBatch, bodies: readonly DrawnBody[]): void {
    const { world } = this;
    const affected = bodies.filter(({ statuses }) => statuses !== 0).slice(0, MAX_WITH_STATUSES);
    for (const { id, x, y, radius, skin, flags } of affected) {
      const size = radius * SPRITE_SCALE;
      const middle = { x, y: y - (skin.upright ? size * 0.66 : 0) };
      // The ready-made statuses are drawn with the body, from its flags.
      const statuses = world.enemy(id)?.statuses.filter(({ kind }) => !world.pack.statuses[kind].builtIn) ?? [];
      paintStatuses(batch, middle, size, statuses, this.#colors);
      if (flags & EnemyFlag.shielded) paintShield(batch, middle, size);
    }
    for (const player of world.players().flatMap((id) => world.player(id) ?? [])) {
      // A status that never ends is an upgrade, and no news.
      const passing = player.statuses.filter(({ seconds }) => Number.isFinite(seconds));
      paintStatuses(batch, player, player.radius * SPRITE_SCALE, passing, this.#colors);
    }
  }

  #bodiesInView({ camera }: SpriteBatch, alpha: number): DrawnBody[] {
    const { columns, time } = this.world;
    const bodies: DrawnBody[] = [];
    for (let at = 0; at < columns.count; at++) {
      const [x, y] = [lerp(columns.prevX[at], columns.x[at], alpha), lerp(columns.prevY[at], columns.y[at], alpha)];
      if (!camera.isVisible(x, y, columns.radius[at] * 5)) continue;
      const big = columns.flags[at] & EnemyFlag.protected || this.world.pack.types[columns.type[at]].forms.length > 1;
      bodies.push({
        id: columns.id[at],
        skin: this.skins[columns.type[at]],
        x,
        y,
        radius: columns.radius[at],
        angle: Math.atan2(columns.faceY[at], columns.faceX[at]),
        health: columns.hp[at] / columns.maxHp[at],
        // Dim the flash of a big enemy. It is hit constantly, and would otherwise be white for the whole fight.
        flash: (columns.flash[at] / FLASH_SECONDS) * (big ? 0.45 : 1),
        windup: columns.windup[at],
        spawnScale: columns.age[at] === time ? 1 : lerp(0.5, 1, Math.min(1, columns.age[at] / GROWING_SECONDS)),
        flags: columns.flags[at],
        affixes: columns.affixes[at],
        statuses: columns.statuses[at],
      });
    }
    return bodies;
  }
}
