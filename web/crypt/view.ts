import { EnemyFlag, type PlayerId, type Point, type WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { COMPANIONS } from '../art/denizens.js';
import type { Figure } from '../art/figure.js';
import type { Look } from '../art/looks.js';
import { PROPS } from '../art/props.js';
import type { Brush } from '../draw/brush.js';
import { paintFurnishings } from '../draw/dungeon.js';
import { Effects } from '../draw/effects.js';
import { type Body, paintFooting, type Standing } from '../draw/enemy-painter.js';
import { hurtFlash, paintFighter } from '../draw/fighter.js';
import { along, bearing, distance, easing, lerp, TURN } from '../geometry.js';
import { WorldView } from '../local/world-view.js';
import type { Door } from './doors.js';
import type { Deed, Member, Party, Role } from './party.js';

export const ROLES: Record<Role, Look & { name: string; weapon: Figure }> = {
  hero: { name: 'Hero', figure: PROPS.wanderer, weapon: PROPS.sword, color: PALETTE.lime, upright: true },
  tank: { name: 'Tank', figure: COMPANIONS.knight, weapon: PROPS.sword, color: PALETTE.sky, upright: true },
  healer: { name: 'Healer', figure: COMPANIONS.cleric, weapon: PROPS.staff, color: 0xff9ed2, upright: true },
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
    private readonly looks: readonly Look[],
    private readonly brush: Brush,
  ) {
    this.#worldView = new WorldView(party.world, looks, this.#effects);
  }

  show(event: WorldEvent): void {
    const { world } = this.party;
    this.#effects.now = world.time;
    this.#worldView.show(event, this.brush);
    if (event.kind === 'damaged' && event.by !== undefined) this.#struckAt.set(event.by, world.time);
    const victim = event.kind === 'playerHit' && world.player(event.player);
    if (!victim) return;
    this.#hurtAt.set(victim.id, world.time);
    this.#effects.number({ x: victim.x, y: victim.y - victim.radius * 2.6 }, event.amount, PALETTE.rose, 20);
    if (event.cause === 'shockwave') this.brush.camera.shake(6);
  }

  showDeed(deed: Deed): void {
    const effects = this.#effects;
    const { radius } = this.party.playerOf(deed.by);
    const { color } = ROLES[deed.by.id];
    const chest = ({ x, y }: Point): Point => ({ x, y: y - radius });
    this.#struckAt.set(deed.by.id, effects.now);
    if (deed.kind === 'taunt') effects.ripple(deed.by, radius, radius * 9, color, 0.8, 0.6);
    else effects.ripple(deed.on, 0, radius * 3, color, 0.8, 0.5);
    effects.add(0.8, (brush, age) => {
      for (const end of deed.kind === 'taunt' ? deed.enemies : [deed.on]) {
        brush.beam(chest(deed.by), chest(end), radius * 0.7, color, 1 - age);
        const figure = deed.kind === 'taunt' ? PROPS.alarm : PROPS.cross;
        brush.figure(figure, end.x, end.y - radius * (3.6 + age), radius * 0.6, color, { alpha: 3 * (1 - age) });
      }
    });
  }

  draw(alpha: number, seconds: number): void {
    const { brush, party } = this;
    const { world, plan, members, destination } = party;
    const time = world.time + alpha / world.pack.tickRate;
    this.#effects.now = time;
    const bodies = members.map((member, at) => this.#bodyOf(member, at, alpha, time));
    const [hero] = bodies;
    brush.camera.follow(hero, seconds);
    brush.camera.settle(seconds || 1);
    paintFurnishings(brush, plan, time);
    this.#drawLairs(time);
    for (const door of party.doors.all) this.#drawDoor(door, seconds);
    brush.glow(hero.x, hero.y, hero.radius * 15, 0xffd9a0, 0.16);
    if (destination) brush.ring(destination.x, destination.y, hero.radius * 0.8, 3, PALETTE.lime, 0.9, 0.5);
    const quarry = world.enemy(party.quarry ?? -1);
    if (quarry) brush.ring(quarry.x, quarry.y, quarry.radius * 2, 4, PALETTE.rose, 0.9, 0.45);
    const company = bodies.map((body, at): Standing => {
      const { id } = members[at];
      paintFooting(brush, body, time);
      if (body.health > 0) brush.ring(body.x, body.y, body.radius * 1.6, 3, body.look.color, 0.7, 0.42);
      const sinceStrike = time - (this.#struckAt.get(id) ?? -1);
      return { y: body.y, paint: () => paintFighter(brush, body, time, ROLES[id].weapon, sinceStrike) };
    });
    this.#worldView.draw(brush, alpha, company);
    // A big monster may hide the hero, but never this mark.
    const mark = hero.y - hero.radius * (4 + 0.15 * Math.sin(time * 5));
    brush.figure(PROPS.pointer, hero.x, mark, hero.radius * 0.55, PALETTE.lime, { angle: TURN / 4 });
    this.#effects.draw(brush);
  }

  #bodyOf(member: Member, index: number, alpha: number, time: number): Body {
    const { id, previous } = member;
    const { hp, maxHp, radius, target } = this.party.playerOf(member);
    const moving = distance(previous, member) > radius / 10;
    const foe = this.party.world.enemy(target ?? -1);
    if (foe || moving) this.#facing.set(id, foe ? bearing(member, foe) : bearing(previous, member));
    return {
      id: index,
      look: ROLES[id],
      x: lerp(previous.x, member.x, alpha),
      y: lerp(previous.y, member.y, alpha),
      radius: radius * 0.85,
      angle: this.#facing.get(id) ?? 0,
      health: hp / maxHp,
      flash: hurtFlash(time - (this.#hurtAt.get(id) ?? -1)),
      windup: 0,
      grown: 1,
      flags: moving ? EnemyFlag.moving : 0,
    };
  }

  /** A circle of runes under whoever has phases, and under each of a linked pack. */
  #drawLairs(time: number): void {
    const { brush } = this;
    const { spawns, types } = this.party.world.pack;
    for (const spawn of spawns) {
      const index = types.findIndex(({ id }) => id === spawn.enemy);
      const phased = types[index].forms.length > 1;
      if (!phased && spawn.link === undefined) continue;
      const [{ color }, size] = [this.looks[index], types[index].radius * (phased ? 4 : 2.6)];
      brush.glow(spawn.x, spawn.y, size * 3, color, 0.25);
      for (const share of [1, 0.76]) brush.ring(spawn.x, spawn.y, size * share, 2, color, 0.35);
      for (let rune = 0; rune < 12; rune++) {
        const angle = (rune * TURN) / 12 + time * 0.1;
        const { x, y } = along(spawn, angle, size * 0.88);
        brush.figure(rune % 2 ? PROPS.sparkle : PROPS.gem, x, y, size * 0.09, color, { angle, alpha: 0.5 });
      }
    }
  }

  #drawDoor(door: Door, seconds: number): void {
    const { cell } = this.party.plan;
    const closed = lerp(this.#closed.get(door) ?? Number(door.shut), Number(door.shut), easing(14, seconds));
    this.#closed.set(door, closed);
    const leaf = lerp(0.1, 0.5, closed);
    for (const side of [0, Math.PI]) {
      const angle = side + (door.level ? 0 : Math.PI / 2);
      const { x, y } = along(door, angle, cell * (0.5 - leaf / 2));
      this.brush.figure(PROPS.door, x, y, cell * 0.28, 0xc98a4b, { angle, scaleX: leaf * 2.1 });
    }
  }
}
