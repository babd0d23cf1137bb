import { type Enemy, type EnemyColumns, EnemyFlag, type EnemyType, type World } from '../index.js';
import { checkCoordinate, checkPositive, checkSize, prefixed, refuse } from '../sim/commands/checks.js';
import { colorOf, hitRadiusOf, meshScaleOf } from './looks.js';
import type { StoreEnemy } from './types.js';

/** The fields that a game may write, or give an enemy of its own making. */
export type Writable = Pick<StoreEnemy, 'x' | 'z' | 'hp' | 'maxHp' | 'speed' | 'damage'>;

export function checkWritable({ x, z, hp, maxHp, speed, damage }: Partial<Writable>): void {
  if (x !== undefined) checkCoordinate(x, 'x');
  if (z !== undefined) checkCoordinate(z, 'z');
  if (hp !== undefined && !Number.isFinite(hp)) refuse('hp', 'a finite number', hp);
  if (maxHp !== undefined) checkPositive(maxHp, 'maxHp');
  if (speed !== undefined) checkSize(speed, 'speed');
  if (damage !== undefined) checkSize(damage, 'damage');
}

/** Ties one enemy of the world to the object that the game holds. */
export class EnemyLink implements Writable {
  object: StoreEnemy;
  /** What it is to the game, whatever is later written to its object. */
  readonly name: string;
  readonly typeId: string;
  behavior: string;

  // What the store last wrote to the object. Where the object differs, the game has written since.
  x = 0;
  z = 0;
  hp = 0;
  maxHp = 0;
  speed = 0;
  damage = 0;

  /** The last refresh that found it in the world. */
  seenIn = 0;
  /** Set when its speed or damage, which the columns lack, may have changed. */
  restated = false;
  /** World time; 0 when unknown. */
  windupEndsAt = 0;
  #enraged = 0;

  /** `own` is an object of the game's making, which keeps what it says and gains what it lacks. */
  constructor(
    private readonly world: World,
    readonly id: number,
    readonly type: EnemyType,
    own?: Partial<StoreEnemy>,
  ) {
    const enemy = world.enemy(id) as Enemy;
    this.object = {
      id: `enemy_${id}`,
      numericId: id,
      typeId: type.id,
      x: enemy.x,
      z: enemy.y,
      prevX: enemy.x,
      prevZ: enemy.y,
      hp: enemy.hp,
      maxHp: enemy.maxHp,
      speed: enemy.speed,
      damage: enemy.damage,
      radius: hitRadiusOf(type),
      behavior: type.behavior,
      color: colorOf(type),
      meshScale: meshScaleOf(type),
      xpReward: enemy.xp,
      lastHitTime: Number.NEGATIVE_INFINITY,
      hitFlashTimer: 0,
      attackState: 'idle',
      telegraphTimer: 0,
    };
    if (own) this.adopt(own);
    this.name = this.object.id;
    this.typeId = this.object.typeId;
    this.behavior = this.object.behavior;
    this.read(enemy);
  }

  /** Makes `entry` its object from now on or, if that is frozen, as Immer leaves it, a copy. */
  adopt(entry: Partial<StoreEnemy>): void {
    const own = Object.isExtensible(entry) ? entry : { ...entry };
    for (const [field, value] of Object.entries(this.object)) (own as Record<string, unknown>)[field] ??= value;
    own.numericId = this.id;
    this.object = own as StoreEnemy;
  }

  /** Passes what the game has written on to the world. A bad value is put back, so that it throws only once. */
  pushWrites(): void {
    const { object, world, id } = this;
    const moved = object.x !== this.x || object.z !== this.z;
    const restated = object.speed !== this.speed || object.damage !== this.damage;
    const hpWritten = object.hp !== this.hp;
    if (!moved && !restated && !hpWritten && object.maxHp === this.maxHp) return;
    try {
      checkWritable(object);
    } catch (error) {
      this.#write();
      throw prefixed(`the enemy "${this.name}": `, error);
    }
    const written = <Field extends keyof Writable>(field: Field): number | undefined =>
      object[field] === this[field] ? undefined : object[field];
    if (moved) world.teleport(id, object.x ?? this.x, object.z ?? this.z);
    const hp = written('hp');
    const maxHp = hp !== undefined && hp > object.maxHp ? hp : written('maxHp');
    if (restated || maxHp) world.updateEnemy(id, { speed: written('speed'), damage: written('damage'), maxHp });
    if (hp !== undefined) {
      const gain = hp - (world.enemy(id)?.hp ?? hp);
      if (gain > 0) world.heal(id, gain);
      else if (gain < 0) world.damage(id, -gain, { quiet: true });
    }
    const enemy = world.enemy(id);
    if (enemy) this.read(enemy);
  }

  read(enemy: Enemy): void {
    this.x = enemy.x;
    this.z = enemy.y;
    this.hp = enemy.hp;
    this.maxHp = enemy.maxHp;
    this.speed = enemy.speed;
    this.damage = enemy.damage;
    this.restated = false;
    this.#write();
  }

  markDead(x: number, z: number): void {
    this.x = x;
    this.z = z;
    this.hp = 0;
    this.#write();
  }

  /** Runs for every enemy in every tick, and after the first allocates nothing. */
  refresh(columns: EnemyColumns, at: number): void {
    const { object } = this;
    const flags = columns.flags[at];
    if (this.restated || (flags & EnemyFlag.enraged) !== this.#enraged) this.read(this.world.enemy(this.id) as Enemy);
    this.#enraged = flags & EnemyFlag.enraged;
    object.x = this.x = columns.x[at];
    object.z = this.z = columns.y[at];
    object.prevX = columns.prevX[at];
    object.prevZ = columns.prevY[at];
    object.hp = this.hp = columns.hp[at];
    object.maxHp = this.maxHp = columns.maxHp[at];
    object.hitFlashTimer = columns.flash[at];
    if (this.type.movement === 'sweep') object.sweepDirection ??= { x: columns.faceX[at], z: columns.faceY[at] };
    if (flags & EnemyFlag.windingUp) {
      const { time } = this.world;
      // `explain` is slow, and needed only when the store did not see the wind-up start, as after a load.
      this.windupEndsAt ||= time + (this.world.explain(this.id).timers.windup ?? 0);
      object.attackState = 'telegraph';
      object.telegraphTimer = Math.max(0, this.windupEndsAt - time);
    } else if (object.attackState !== 'idle') {
      object.attackState = 'idle';
      object.telegraphTimer = this.windupEndsAt = 0;
    }
  }

  #write(): void {
    const { object } = this;
    object.x = this.x;
    object.z = this.z;
    object.hp = this.hp;
    object.maxHp = this.maxHp;
    object.speed = this.speed;
    object.damage = this.damage;
  }
}
