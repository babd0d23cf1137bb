import type { AbilityName } from '../pack/abilities.js';
import type { PlayerId } from '../pack/values.js';

/** Why an enemy left without dying. `removed` covers `despawn`, `removeSpawn` and adds that go at a reset. */
export type DespawnReason = 'evicted' | 'expired' | 'leashed' | 'removed';
/** `return` ends a run home that took too long. `command` covers `teleport` and a door that shuts on an enemy. */
export type TeleportCause = 'leash' | 'blink' | 'return' | 'command';
/** What hurt a player. All but `melee` heed and start its `immunity`. */
export type HitCause = 'contact' | 'melee' | 'shot' | 'shockwave';
/** Why a player's `startAttack` ended. An enemy's death has no reason here: `died` is its only signal. */
export type StopReason = 'stopped' | 'switched' | 'player-died' | 'player-left' | 'evaded' | 'despawned' | 'timeout';
/** An ability, or a `melee` type's swing. */
export type AttackName = AbilityName | 'melee';

/** The fields of each kind of event. `id` is an enemy's; `player` and `by` are a player's. */
export interface EventFields<TypeId extends string = string> {
  spawned: { id: number; type: TypeId; x: number; y: number };
  despawned: { id: number; type: TypeId; reason: DespawnReason };
  teleported: { id: number; fromX: number; fromY: number; x: number; y: number; cause: TeleportCause };
  damaged: {
    id: number;
    type: TypeId;
    x: number;
    y: number;
    z: number;
    amount: number;
    hp: number;
    maxHp: number;
    by?: PlayerId;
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
    tag?: string;
    lootFor?: PlayerId;
    xpFor: { player: PlayerId; xp: number }[];
    drops: { item: string; quantity: number }[];
    contributors: { player: PlayerId; damage: number }[];
    /** Residents only. */
    key?: string;
    /** Residents only: seconds. */
    respawnIn?: number;
  };
  playerHit: { player: PlayerId; id: number; amount: number; hp: number; critical: boolean; cause: HitCause };
  /** An enemy's swing did no harm: `damageFormula` made it a `miss`, or the player `dodged` out of its wind-up. */
  playerMissed: { player: PlayerId; id: number; reason: 'miss' | 'dodged' };
  /** `id` is missing when the game itself killed the player. */
  playerDied: { player: PlayerId; id?: number };
  outOfRange: { player: PlayerId; id: number; distance: number };
  attackStopped: { player: PlayerId; id: number; reason: StopReason };
  telegraphed: { id: number; ability: string; x: number; y: number; seconds: number };
  fired: { id: number; ability: string; x: number; y: number };
  phaseChanged: { id: number; phase: number };
  wavePhase: { index: number; name: string };
  signalled: { id: number; name: string };
}

/** The `kind` of an event. `WorldEvent<TypeId, Kind>` is the event of one kind. */
export type EventKind = keyof EventFields;

/** Something that happened, in the step numbered `tick` or in a command after it. */
export type WorldEvent<TypeId extends string = string, Kind extends EventKind = EventKind> = {
  [K in Kind]: { kind: K; tick: number } & EventFields<TypeId>[K];
}[Kind];
