import type { AbilityName } from '../pack/abilities.js';
import type { Order } from '../pack/enemy-view.js';
import type { Link } from '../pack/level.js';
import type { Data, Place, PlayerId } from '../pack/values.js';

/** Why an enemy left without dying. `removed` covers `despawn`, `removeSpawn` and adds that go at a reset. `arrived` is the end of a lane. */
export type DespawnReason = 'evicted' | 'expired' | 'leashed' | 'removed' | 'arrived';
/** `return` ends a run home that took too long. `command` covers `teleport` and a door that shuts on an enemy. */
export type TeleportCause = 'leash' | 'blink' | 'return' | 'command';
/** What hurt a player. Only `contact`, `shot` and `shockwave` heed and start its `immunity`. `skill` is a `damage` effect. */
export type HitCause = 'contact' | 'melee' | 'shot' | 'shockwave' | 'skill' | 'area' | 'status' | 'reflect';

/** An area's outline on the ground. A cone and a line start at (x, y), and point along the direction. */
export interface Shape {
  kind: 'circle' | 'ring' | 'cone' | 'line';
  x: number;
  y: number;
  /** Only on a navigation mesh. */
  z?: number;
  /** How far it reaches from (x, y). For a line, its length. */
  radius: number;
  /** A ring's hole, a cone's whole opening in radians, and a line's whole width. Each is 0 for the other kinds. */
  innerRadius: number;
  angle: number;
  width: number;
  /** A unit vector. */
  directionX: number;
  directionY: number;
}

/** What is known of a hit besides its amount. A field that does not apply is left out. */
export interface HitDetails {
  /** The id of the skill that dealt it, if the pack wrote that as a skill. */
  skill?: string;
  /** The status that dealt it. */
  status?: string;
  element?: string;
  /** What a shield took, on top of `amount`. */
  absorbed?: number;
}

/** Whom an event is about, if it may be either: an enemy's `id`, or a `player`. */
interface Either {
  id?: number;
  player?: PlayerId;
}

/** Who cast something. For a player's skill `id` is -1, as it is for `perform`. */
interface Caster {
  id: number;
  player?: PlayerId;
}

/** Why a player's `startAttack` ended. An enemy's death has no reason here: `died` is its only signal. */
export type StopReason = 'stopped' | 'switched' | 'player-died' | 'player-left' | 'evaded' | 'despawned' | 'timeout';
/** An ability, or a `melee` type's swing. */
export type AttackName = AbilityName | 'melee';

/** The fields of each kind of event. `id` is an enemy's; `player` and `by` are a player's, and `byEnemy` an enemy's. */
export interface EventFields<TypeId extends string = string> {
  /** Here and below, an optional height is given only on a navigation mesh. */
  spawned: { id: number; type: TypeId; x: number; y: number; z?: number };
  despawned: { id: number; type: TypeId; reason: DespawnReason };
  teleported: { id: number; fromX: number; fromY: number; x: number; y: number; z?: number; cause: TeleportCause };
  /** It sets off along a link, whose far end it reaches in `seconds`. */
  traversing: Place & { id: number; link: Link['kind']; fromX: number; fromY: number; fromZ: number; seconds: number };
  damaged: HitDetails & {
    id: number;
    type: TypeId;
    x: number;
    y: number;
    z: number;
    amount: number;
    hp: number;
    maxHp: number;
    by?: PlayerId;
    byEnemy?: number;
    critical: boolean;
    tag?: string;
    /** Set when the hit is a swing that `startAttack` began. */
    swing?: true;
  };
  healed: { id: number; hp: number };
  evaded: { id: number; hp: number };
  died: {
    id: number;
    type: TypeId;
    x: number;
    y: number;
    z: number;
    xp: number;
    by?: PlayerId;
    byEnemy?: number;
    tag?: string;
    skill?: string;
    /** Only if this life had any. */
    affixes?: string[];
    /** Only if its spawn request had any. */
    data?: Data;
    lootFor?: PlayerId;
    xpFor: { player: PlayerId; xp: number }[];
    drops: { item: string; quantity: number }[];
    contributors: { player: PlayerId; damage: number }[];
    /** Residents only. */
    key?: string;
    /** Residents only: seconds. */
    respawnIn?: number;
  };
  /** `id` is -1 if no enemy dealt it. `by` is the player who did, or whose pet did. */
  playerHit: HitDetails & {
    player: PlayerId;
    id: number;
    by?: PlayerId;
    amount: number;
    hp: number;
    critical: boolean;
    cause: HitCause;
  };
  /** An effect or a status healed a player. `healPlayer` and `regen` send none. */
  playerHealed: { player: PlayerId; amount: number; hp: number };
  /** An effect shifts a player by (dx, dy), over `seconds`. The game moves its players, so it must do the moving. */
  pushed: { player: PlayerId; dx: number; dy: number; seconds: number };
  /** An enemy's swing did no harm: `damageFormula` made it a `miss`, or the player `dodged` out of its wind-up. */
  playerMissed: { player: PlayerId; id: number; reason: 'miss' | 'dodged' };
  /** `id` is missing when the game itself killed the player. */
  playerDied: { player: PlayerId; id?: number; skill?: string };
  outOfRange: { player: PlayerId; id: number; distance: number };
  attackStopped: { player: PlayerId; id: number; reason: StopReason };
  telegraphed: Caster & { ability: string; x: number; y: number; z?: number; seconds: number; shape: Shape };
  fired: Caster & { ability: string; x: number; y: number; z?: number };
  /** An area with no `seconds` has gone off. `skill` is an index into `pack.skills`, or -1, as in the columns of those that stay. */
  blasted: Caster & { skill: number; faction: string; shape: Shape };
  /** A wind-up, a dash or a sequence was broken off: `cancelled` if its caster has turned to something else. */
  interrupted: Caster & { ability: string; cause: 'damage' | 'status' | 'cancelled' };
  /** A status is new to its bearer, or has gained stacks. Renewing its time sends none. */
  statusAdded: Either & { status: string; stacks: number; seconds: number };
  /** An enemy's death sends none. */
  statusRemoved: Either & { status: string };
  /** It has the same id, and is now of `type`. */
  transformed: { id: number; from: TypeId; type: TypeId; hp: number; maxHp: number };
  factionChanged: Either & { faction: string };
  /** An order has been carried out, or the end of a lane reached. */
  arrived: { id: number; type: TypeId; order: Order['kind'] | 'lane'; lane?: string };
  orderFailed: { id: number; order: Order['kind']; reason: 'unreachable' | 'target-gone' };
  /** An enemy of the waves will arrive here in `seconds`. */
  spawning: { type: TypeId; x: number; y: number; z?: number; seconds: number };
  /** A chain of effects went past `LIMITS.chain` or `LIMITS.effects`, and the rest of it was dropped. At most one a step. */
  chainCut: { ability: string };
  phaseChanged: { id: number; phase: number };
  wavePhase: { index: number; name: string };
  signalled: Caster & { name: string; data?: unknown };
}

/** The `kind` of an event. `WorldEvent<TypeId, Kind>` is the event of one kind. */
export type EventKind = keyof EventFields;

/** Something that happened, in the step numbered `tick` or in a command after it. */
export type WorldEvent<TypeId extends string = string, Kind extends EventKind = EventKind> = {
  [K in Kind]: { kind: K; tick: number } & EventFields<TypeId>[K];
}[Kind];
