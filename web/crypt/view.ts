import { EnemyFlag, type PlayerId, type Point, type WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { COMPANIONS } from '../art/dungeon-monsters.js';
import { PROPS } from '../art/props.js';
import type { Skin } from '../art/skins.js';
import type { Sprite } from '../art/sprite.js';
import { paintDungeonProps } from '../draw/dungeon.js';
import { Effects } from '../draw/effects.js';
import { type Body, type DepthSorted, paintShadow } from '../draw/enemy-painter.js';
import { hurtFlash, paintFighter } from '../draw/fighter.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';
import { angleTo, dampFactor, distance, lerp, pointAt, TAU } from '../geometry.js';
import { WorldView } from '../local/world-view.js';
import type { Door } from './doors.js';
import type { Member, Party, Role, SkillEvent } from './party.js';

export const ROLES: Record<Role, Skin & { name: string; weapon: Sprite }> = {
  hero: { name: 'Hero', sprite: PROPS.wanderer, weapon: PROPS.sword, color: PALETTE.lime, upright: true },
  tank: { name: 'Tank', sprite: COMPANIONS.knight, weapon: PROPS.sword, color: PALETTE.sky, upright: true },
  healer: { name: 'Healer', sprite: COMPANIONS.cleric, weapon: PROPS.staff, color: 0xff9ed2, upright: true },
};

/** Draws the party in its dungeon. */
export class CryptView {
  readonly #effects = new Effects();
  readonly #worldView: WorldView;
  readonly #struckAt = new Map<PlayerId, number>();
  readonly #hurtAt = new Map<PlayerId, number>();
  readonly #facing = new Map<PlayerId, number>();
  /** How far each door's leaves have closed, from 0 to 1. */
  readonly #closed = new Map<Door, number>();

  constructor(
    private readonly party: Party,
    private readonly skins: readonly Skin[],
    private readonly batch: SpriteBatch,
  ) {
    this.#worldView = new WorldView(party.world, skins, this.#effects);
  }

  show(event: WorldEvent): void {
    const { world } = this.party;
    this.#effects.now = world.time;
    this.#worldView.show(event, this.batch);
    if (event.kind === 'damaged' && event.by !== undefined) this.#struckAt.set(event.by, world.time);
    const victim = event.kind === 'playerHit' && world.player(event.player);
    if (!victim) return;
    this.#hurtAt.set(victim.id, world.time);
    this.#effects.number({ x: victim.x, y: victim.y - victim.radius * 2.6 }, event.amount, PALETTE.rose, 20);
    if (event.cause === 'shockwave') this.batch.camera.shake(6);
  }

  showSkill(skill: SkillEvent): void {
    const effects = this.#effects;
    const { radius } = this.party.playerOf(skill.by);
    const { color } = ROLES[skill.by.id];
    const chest = ({ x, y }: Point): Point => ({ x, y: y - radius });
    this.#struckAt.set(skill.by.id, effects.now);
    if (skill.kind === 'taunt') effects.ripple(skill.by, radius, radius * 9, color, 0.8, 0.6);
    else effects.ripple(skill.on, 0, radius * 3, color, 0.8, 0.5);
    effects.add(0.8, (batch, age) => {
      for (const end of skill.kind === 'taunt' ? skill.enemies : [skill.on]) {
        batch.beam(chest(skill.by), chest(end), radius * 0.7, color, 1 - age);
        const sprite = skill.kind === 'taunt' ? PROPS.alarm : PROPS.cross;
        batch.sprite(sprite, end.x, end.y - radius * (3.6 + age), radius * 0.6, color, { alpha: 3 * (1 - age) });
      }
    });
  }

  draw(alpha: number, seconds: number): void {
    const { batch, party } = this;
    const { world, plan, members, destination } = party;
    const time = world.time + alpha / world.pack.tickRate;
    this.#effects.now = time;
    const bodies = members.map((member, at) => this.#bodyOf(member, at, alpha, time));
    const [hero] = bodies;
    batch.camera.follow(hero, seconds);
    batch.camera.update(seconds || 1);
    paintDungeonProps(batch, plan, time);
    this.#drawSpawnRunes(time);
    for (const door of party.doors.all) this.#drawDoor(door, seconds);
    batch.glow(hero.x, hero.y, hero.radius * 15, 0xffd9a0, 0.16);
    if (destination) batch.ring(destination.x, destination.y, hero.radius * 0.8, 3, PALETTE.lime, 0.9, 0.5);
    const target = world.enemy(party.targetId ?? -1);
    if (target) batch.ring(target.x, target.y, target.radius * 2, 4, PALETTE.rose, 0.9, 0.45);
    const others = bodies.map((body, at): DepthSorted => {
      const { id } = members[at];
      paintShadow(batch, body, time);
      if (body.health > 0) batch.ring(body.x, body.y, body.radius * 1.6, 3, body.skin.color, 0.7, 0.42);
      const sinceStrike = time - (this.#struckAt.get(id) ?? -1);
      return { y: body.y, paint: () => paintFighter(batch, body, time, ROLES[id].weapon, sinceStrike) };
    });
    this.#worldView.draw(batch, alpha, others);
    // This marker is drawn over everything, since a big monster can cover the hero.
    const mark = hero.y - hero.radius * (4 + 0.15 * Math.sin(time * 5));
    batch.sprite(PROPS.pointer, hero.x, mark, hero.radius * 0.55, PALETTE.lime, { angle: TAU / 4 });
    this.#effects.draw(batch);
  }

  #bodyOf(member: Member, index: number, alpha: number, time: number): Body {
    const { id, previous } = member;
    const { hp, maxHp, radius, target } = this.party.playerOf(member);
    const moving = distance(previous, member) > radius / 10;
    const foe = this.party.world.enemy(target ?? -1);
    if (foe || moving) this.#facing.set(id, foe ? angleTo(member, foe) : angleTo(previous, member));
    return {
      id: index,
      skin: ROLES[id],
      x: lerp(previous.x, member.x, alpha),
      y: lerp(previous.y, member.y, alpha),
      radius: radius * 0.85,
      angle: this.#facing.get(id) ?? 0,
      health: hp / maxHp,
      flash: hurtFlash(time - (this.#hurtAt.get(id) ?? -1)),
      windup: 0,
      spawnScale: 1,
      flags: moving ? EnemyFlag.moving : 0,
    };
  }

  /** Draws a circle of runes at the spawn point of each boss with phases, and of each linked enemy. */
  #drawSpawnRunes(time: number): void {
    const { batch } = this;
    const { spawns, types } = this.party.world.pack;
    for (const spawn of spawns) {
      const index = types.findIndex(({ id }) => id === spawn.enemy);
      const phased = types[index].forms.length > 1;
      if (!phased && spawn.link === undefined) continue;
      const [{ color }, size] = [this.skins[index], types[index].radius * (phased ? 4 : 2.6)];
      batch.glow(spawn.x, spawn.y, size * 3, color, 0.25);
      for (const share of [1, 0.76]) batch.ring(spawn.x, spawn.y, size * share, 2, color, 0.35);
      for (let rune = 0; rune < 12; rune++) {
        const angle = (rune * TAU) / 12 + time * 0.1;
        const { x, y } = pointAt(spawn, angle, size * 0.88);
        batch.sprite(rune % 2 ? PROPS.sparkle : PROPS.gem, x, y, size * 0.09, color, { angle, alpha: 0.5 });
      }
    }
  }

  #drawDoor(door: Door, seconds: number): void {
    const { cell } = this.party.plan;
    const closed = lerp(this.#closed.get(door) ?? Number(door.shut), Number(door.shut), dampFactor(14, seconds));
    this.#closed.set(door, closed);
    const leaf = lerp(0.1, 0.5, closed);
    for (const side of [0, Math.PI]) {
      const angle = side + (door.horizontal ? 0 : Math.PI / 2);
      const { x, y } = pointAt(door, angle, cell * (0.5 - leaf / 2));
      this.batch.sprite(PROPS.door, x, y, cell * 0.28, 0xc98a4b, { angle, scaleX: leaf * 2.1 });
    }
  }
}
