import { type Enemy, type EnemyColumns, EnemyFlag, type EnemyType, type World } from '../index.js';
import { checkCoordinate, checkPositive, checkSize, prefixed, refuse } from '../sim/api/checks.js';
import { looksOf } from './appearance.js';
import type { StoreEnemy } from './types.js';

/** The fields that a game may write on an enemy, or set on an enemy object that it creates itself. */
export type Writable = Pick<StoreEnemy, 'x' | 'z' | 'hp' | 'maxHp' | 'speed' | 'damage'>;

export function checkWritable({ x, z, hp, maxHp, speed, damage }: Partial<Writable>): void {
  if (x !== undefined) checkCoordinate(x, 'x');
  if (z !== undefined) checkCoordinate(z, 'z');
  if (hp !== undefined && !Number.isFinite(hp)) refuse('hp', 'a finite number', hp);
  if (maxHp !== undefined) checkPositive(maxHp, 'maxHp');
  if (speed !== undefined) checkSize(speed, 'speed');
  if (damage !== undefined) checkSize(damage, 'damage');
}

/** Binds one enemy in the world to the plain object that the game holds, and copies changes in both directions. */
export class EnemyBinding implements Writable {
  object: StoreEnemy;
  /** Its string id in the store. It is copied here because the game may overwrite the fields of the object. */
  readonly name: string;
  typeId: string;
  behavior: string;

  // The values that the store last wrote to the object. If the object now differs, the game has written to it.
  x = 0;
  z = 0;
  hp = 0;
  maxHp = 0;
  speed = 0;
  damage = 0;

  /** The number of the last refresh that found this enemy in the world. */
  lastSeenPass = 0;
  /** True when its speed or damage may have changed. The columns do not have those, so they must be read again. */
  statsStale = false;
  /** The world time at which its wind-up ends, or 0 if that is unknown. */
  windupEndsAt = 0;

  /** If the game created its own object for this enemy, pass it as `own`. Its missing fields are filled in. */
  constructor(
    private readonly world: World,
    readonly id: number,
    public type: EnemyType,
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
      behavior: type.behavior,
      ...looksOf(type, enemy),
      faction: enemy.faction,
      friendly: false,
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

  /** Follows the enemy into another type. It keeps its object. */
  transform(type: EnemyType): void {
    const enemy = this.world.enemy(this.id);
    if (!enemy) return;
    this.type = type;
    this.typeId = type.id;
    this.behavior = type.behavior;
    Object.assign(this.object, { typeId: type.id, behavior: type.behavior, xpReward: enemy.xp }, looksOf(type, enemy));
    this.read(enemy);
  }

  /** Uses `entry` as this enemy's object from now on. A frozen entry, such as Immer produces, is copied first. */
  adopt(entry: Partial<StoreEnemy>): void {
    const own = Object.isExtensible(entry) ? entry : { ...entry };
    for (const [field, value] of Object.entries(this.object)) (own as Record<string, unknown>)[field] ??= value;
    own.numericId = this.id;
    this.object = own as StoreEnemy;
  }

  /** Applies the game's writes to the world. An invalid value is reverted before throwing, so it throws only once. */
  pushWrites(): void {
    const { object, world, id } = this;
    const moved = object.x !== this.x || object.z !== this.z;
    const statsWritten = object.speed !== this.speed || object.damage !== this.damage;
    const hpWritten = object.hp !== this.hp;
    if (!moved && !statsWritten && !hpWritten && object.maxHp === this.maxHp) return;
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
    if (statsWritten || maxHp) world.updateEnemy(id, { speed: written('speed'), damage: written('damage'), maxHp });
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
    this.statsStale = false;
    this.object.faction = enemy.faction;
    this.#write();
  }

  markDead(x: number, z: number): void {
    this.x = x;
    this.z = z;
    this.hp = 0;
    this.#write();
  }

  /** Copies row `at` of the columns to the object. It runs for every enemy in every tick, so it must not allocate. */
  refresh(columns: EnemyColumns, at: number): void {
    const { object } = this;
    const flags = columns.flags[at];
    // An enrage changes its stats with no event.
    if (this.statsStale || flags & EnemyFlag.enraged) this.read(this.world.enemy(this.id) as Enemy);
    this.statsStale = (flags & EnemyFlag.enraged) !== 0;
    object.x = this.x = columns.x[at];
    object.z = this.z = columns.y[at];
    object.prevX = columns.prevX[at];
    object.prevZ = columns.prevY[at];
    object.hp = this.hp = columns.hp[at];
    object.maxHp = this.maxHp = columns.maxHp[at];
    object.hitFlashTimer = columns.flash[at];
    object.friendly = (flags & EnemyFlag.friendly) !== 0;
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
