import { createWorld, type Enemy, type Pack, type Player, type Point, type World, type WorldEvent } from 'mobwright';
import { FloorPlan } from '../floor-plan.js';
import { angleTo, distance, pointAt } from '../geometry.js';
import { type DoorRule, Doors } from './doors.js';

export type Role = 'hero' | 'tank' | 'healer';

export interface Member extends Point {
  id: Role;
  /** Where the last step began. */
  previous: Point;
  /** The world time at which its skill is ready again or, if it is dead, at which it respawns. */
  readyAt: number;
}

/** A companion's use of its skill, for the view to show. */
export type SkillEvent = { kind: 'taunt'; by: Member; enemies: Point[] } | { kind: 'heal'; by: Member; on: Member };

export interface PartyInput {
  autopilot: boolean;
  /** The direction to walk in, with a length of at most 1. */
  direction: Point;
  doors: DoorRule;
}

/** Each member's speed, as a fraction of the pack's player speed. */
const PACE = { hero: 0.75, tank: 0.9, healer: 0.8 };
const TAUNT = { every: 5, seconds: 2.5 };
const HEAL = { every: 2, share: 0.15, below: 0.9 };
const RESPAWN_SECONDS = 6;
/**
 * In multiples of the attack range: how far skills reach, and how far the party looks for enemies that are fighting.
 */
const SKILL_REACH = 3;
const FIGHT_REACH = 5;

/** Three players in one world: a hero who deals the damage, a tank who taunts, and a healer whose heals draw threat. */
export class Party {
  readonly world: World;
  readonly plan: FloorPlan;
  readonly doors: Doors;
  readonly members: [hero: Member, tank: Member, healer: Member];
  /** The id of the enemy that the hero is attacking or walking to. */
  targetId: number | undefined;
  destination: Point | undefined;
  readonly skillEvents: SkillEvent[] = [];
  /** The enemies that the autopilot has already targeted on this lap of the dungeon. */
  readonly #visited = new Set<number>();

  constructor(pack: Pack, seed: number | string) {
    const { hp, damage, defense, start } = pack.player;
    this.world = createWorld(pack, { seed });
    this.plan = new FloorPlan(pack.grid);
    this.doors = new Doors(this.world, this.plan);
    const join = (id: Role, side: number, stats = {}): Member => {
      const at = this.plan.slide(start, { x: start.x + side * pack.player.radius * 3, y: start.y });
      this.world.addPlayer({ id, ...at, ...stats });
      return { id, ...at, previous: at, readyAt: 0 };
    };
    this.members = [
      join('hero', 0, { damage: damage * 0.7 }),
      join('tank', 1, { hp: hp * 1.5, damage: damage * 0.3, defense: defense + 2 }),
      join('healer', -1, { hp: hp * 0.7 }),
    ];
  }

  playerOf({ id }: Member): Player {
    return this.world.player(id) as Player;
  }

  /** Attacks `enemy`, or without one walks to `place`. */
  send(place: Point, enemy: number | undefined): void {
    this.targetId = enemy;
    this.destination = enemy === undefined ? place : undefined;
  }

  beforeStep(dt: number, input: PartyInput): void {
    const [hero, tank, healer] = this.members;
    const foes = this.#near(hero, FIGHT_REACH).filter(({ state }) => state === 'fighting');
    for (const member of this.members) member.previous = { x: member.x, y: member.y };
    this.doors.step(input.doors, this.members);
    if (this.#ensureAlive(hero)) this.#updateHero(hero, foes, input, dt);
    if (this.#ensureAlive(tank)) this.#updateTank(tank, foes, dt);
    if (this.#ensureAlive(healer)) this.#updateHealer(healer, foes, dt);
    for (const { id, x, y } of this.members) this.world.movePlayer(id, x, y);
  }

  onEvent(event: WorldEvent): void {
    const fallen = event.kind === 'playerDied' && this.members.find(({ id }) => id === event.player);
    if (fallen) fallen.readyAt = this.world.time + RESPAWN_SECONDS;
  }

  /**
   * Returns whether a member is alive, after respawning it if that is due. It respawns beside a living member or, if
   * there is none, at the start.
   */
  #ensureAlive(member: Member): boolean {
    if (this.playerOf(member).alive) return true;
    if (this.world.time < member.readyAt) return false;
    const { x, y } = this.members.find((other) => this.playerOf(other).alive) ?? this.world.pack.player.start;
    Object.assign(member, { x, y, previous: { x, y } });
    this.world.revivePlayer(member.id);
    return true;
  }

  #updateHero(hero: Member, foes: Enemy[], { autopilot, direction }: PartyInput, dt: number): void {
    const { world } = this;
    const steered = direction.x !== 0 || direction.y !== 0;
    if (steered || autopilot) this.destination = undefined;
    let target = steered ? undefined : world.enemy(this.targetId ?? -1);
    if (autopilot && target?.state !== 'fighting') target = foes[0] ?? target ?? this.#nextOnLap(hero);
    if (autopilot && target) this.#visited.add(target.id);
    // Every 20 steps, check that a barred door has not cut off the path to the target.
    if (autopilot && target && world.tick % 20 === 0 && this.#stepsTo(hero, target) === Infinity) target = undefined;
    this.targetId = target?.id;
    const { speed, attackRange, radius } = this.playerOf(hero);
    if (steered) {
      const stride = speed * PACE.hero * dt;
      Object.assign(
        hero,
        this.plan.slide(hero, { x: hero.x + direction.x * stride, y: hero.y + direction.y * stride }),
      );
    } else if (target) {
      if (!this.#approach(hero, target, attackRange * 0.85, dt)) this.#flank(hero, target, hero.x < target.x, dt);
    } else if (this.destination && !this.#approach(hero, this.destination, radius / 2, dt)) {
      this.destination = undefined;
    }
    this.#attack(hero, target ?? foes[0]);
  }

  #updateTank(tank: Member, foes: Enemy[], dt: number): void {
    const [hero] = this.members;
    const { attackRange, radius } = this.playerOf(tank);
    const foe = foes.find(({ id }) => id === this.targetId) ?? foes[0];
    const giant = foe && foe.radius > radius * 1.2;
    const walked = this.#approach(tank, foe ?? hero, attackRange * (giant ? 0.9 : 0.75), dt);
    if (giant && !walked) this.#flank(tank, foe, hero.x >= foe.x, dt);
    this.#makeRoom(tank, dt);
    this.#attack(tank, foe);
    if (this.world.time < tank.readyAt) return;
    const enemies = this.#near(tank, SKILL_REACH).filter(({ target }) => target !== undefined && target !== tank.id);
    if (enemies.length === 0) return;
    for (const { id } of enemies) this.world.taunt(id, tank.id, TAUNT.seconds);
    tank.readyAt = this.world.time + TAUNT.every;
    this.skillEvents.push({ kind: 'taunt', by: tank, enemies });
  }

  #updateHealer(healer: Member, foes: Enemy[], dt: number): void {
    const { world, members } = this;
    const { attackRange } = this.playerOf(healer);
    this.#approach(healer, members[0], attackRange * 1.3, dt);
    this.#makeRoom(healer, dt);
    if (world.time < healer.readyAt) return;
    const health = (member: Member): number => this.playerOf(member).hp / this.playerOf(member).maxHp;
    const [patient] = members
      .filter((member) => health(member) > 0 && health(member) < HEAL.below)
      .filter((member) => this.#reaches(healer, member, attackRange * SKILL_REACH))
      .sort((a, b) => health(a) - health(b));
    if (!patient) return;
    const { hp, maxHp } = this.playerOf(patient);
    const amount = Math.min(maxHp - hp, maxHp * HEAL.share);
    world.healPlayer(patient.id, amount);
    for (const { id } of foes) world.addThreat(id, healer.id, amount / foes.length);
    healer.readyAt = world.time + HEAL.every;
    this.skillEvents.push({ kind: 'heal', by: healer, on: patient });
  }

  /** The enemy with the shortest path, among those not yet targeted on this lap. */
  #nextOnLap(hero: Member): Enemy | undefined {
    const [next] = this.world
      .ids()
      .filter((id) => !this.#visited.has(id))
      .map((id) => this.world.enemy(id) as Enemy)
      .sort((a, b) => distance(hero, a) - distance(hero, b))
      .slice(0, 8)
      .map((enemy) => ({ enemy, steps: this.#stepsTo(hero, enemy) }))
      .filter(({ steps }) => steps < Infinity)
      .sort((a, b) => a.steps - b.steps);
    if (!next) this.#visited.clear();
    return next?.enemy;
  }

  #stepsTo(from: Point, to: Point): number {
    if (this.plan.isClear(from, to)) return distance(from, to) / this.plan.cell;
    return this.plan.findPath(from, to).length || Infinity;
  }

  /** The enemies that a member sees within so many attack ranges, nearest first. */
  #near(member: Member, ranges: number): Enemy[] {
    return this.world
      .inCircle(member.x, member.y, this.playerOf(member).attackRange * ranges)
      .map((id) => this.world.enemy(id) as Enemy)
      .filter((enemy) => this.#reaches(member, enemy, Infinity))
      .sort((a, b) => distance(member, a) - distance(member, b));
  }

  #reaches(from: Point, to: Point, range: number): boolean {
    return distance(from, to) <= range && this.world.canSee(from.x, from.y, to.x, to.y);
  }

  /** Walks until `goal` is in sight and within `range`. Returns false if the member did not get any further. */
  #approach(member: Member, goal: Point, range: number, dt: number): boolean {
    if (this.#reaches(member, goal, range)) return false;
    const next = this.plan.waypoint(member, goal);
    const stride = Math.min(distance(member, next), this.playerOf(member).speed * PACE[member.id] * dt);
    Object.assign(member, this.plan.slide(member, pointAt(member, angleTo(member, next), stride)));
    return distance(member, member.previous) > stride / 20;
  }

  /** Moves to the left or right of an enemy, so that neither sprite covers the other. */
  #flank(member: Member, enemy: Enemy, left: boolean, dt: number): void {
    const { speed, attackRange } = this.playerOf(member);
    const side = { x: enemy.x + (left ? -0.8 : 0.8) * attackRange, y: enemy.y };
    if (distance(member, side) < attackRange / 3) return;
    Object.assign(member, this.plan.slide(member, pointAt(member, angleTo(member, side), speed * dt * 0.4)));
  }

  /** Moves a companion away from the other members, so that their sprites do not overlap. */
  #makeRoom(member: Member, dt: number): void {
    const { radius, speed } = this.playerOf(member);
    for (const other of this.members.slice(0, this.members.indexOf(member))) {
      const stride = Math.min(radius * 3.2 - distance(member, other), speed * dt * 0.6);
      if (stride > 0)
        Object.assign(member, this.plan.slide(member, pointAt(member, angleTo(other, member) + 0.4, stride)));
    }
  }

  #attack(member: Member, enemy: Enemy | undefined): void {
    const { target, attackRange } = this.playerOf(member);
    if (!enemy || !this.#reaches(member, enemy, attackRange * 1.5)) {
      if (target !== undefined) this.world.stopAttack(member.id);
    } else if (target !== enemy.id) {
      this.world.startAttack(member.id, enemy.id);
    }
  }
}
