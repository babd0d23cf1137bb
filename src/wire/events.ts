import type { DespawnReason, HitDetails, Shape } from '../sim/api/events.js';
import type { CastResult } from '../sim/api/options.js';
import type { StatusView } from '../sim/pack/enemy-view.js';
import type { PlayerId } from '../sim/pack/values.js';
import type { Course, MissileKind } from './missiles.js';

export type { CastResult, Shape, StatusView };

/** Unreal's client sends numbers as text. */
export type Numeric = number | string;

export interface Position {
  x: number;
  y: number;
  z: number;
}

export interface Health {
  health: number;
  maxHealth: number;
}

/** The most bytes in one of the server's own messages. It is the default buffer size of Godot's `WebSocketPeer`. */
export const MAX_MESSAGE_BYTES = 65_535;

/** The most `seconds` that are sent. A status or an aura may last for ever, and JSON has no infinity. */
export const LONGEST_SECONDS = 1e9;

/** A status as it is sent. */
export function sentStatus({ kind, stacks, seconds }: StatusView): StatusView {
  return { kind, stacks, seconds: Math.min(seconds, LONGEST_SECONDS) };
}

/** Has no payload. A client that joined with `pings: true` acknowledges it, and any other ignores it. */
export const PING_EVENT = 'zone:ping';

/** The fields of a join with which a client chooses the format of its updates. */
export interface StreamRequest {
  /** The newest version of the stream that the client reads. Without it, the client gets JSON events. */
  compact?: unknown;
  /**
   * If `true`, frames are sent as bare Engine.IO messages. They cost less than events, but the default parser rejects
   * them.
   */
  bareFrames?: unknown;
  /**
   * If `true`, the client acknowledges `zone:ping`, which lets a zone on any server detect that the client has stalled.
   */
  pings?: unknown;
  /** If `true`, the client gets `inventory:changes` in place of `inventory:data`. */
  inventoryChanges?: unknown;
}

/** What a client may send. Each payload may also come as JSON text. */
export interface ClientPayloads {
  'player:join': { characterId: Numeric; characterName?: string; token?: string } & StreamRequest;
  'player:position': { x: Numeric; y: Numeric; z?: Numeric };
  'combat:attack': { targetEnemyId: Numeric };
  /** At an enemy, at a character, at a point or, with none of those, on whom the skill would choose. */
  'combat:cast': { skill: string; targetEnemyId?: Numeric; targetCharacterId?: Numeric; x?: Numeric; y?: Numeric };
  'combat:stop_attack': undefined;
  'combat:respawn': undefined;
  'inventory:load': undefined;
}

/** What sets an enemy apart from the rest of its type. Each field is left out if it does not. */
export interface EnemyTraits {
  /** Unless it is `enemies`. */
  faction?: string;
  /** A pet's player. */
  ownerId?: PlayerId;
  affixes?: string[];
  phase?: number;
  statuses?: StatusView[];
}

/** The `enemy:*` events, which every zone sends, including one made by `attachZone`. */
export interface EnemyPayloads {
  'enemy:spawn': { enemyId: number; templateId: string; name: string; level: number } & Health & Position & EnemyTraits;
  'enemy:move': { enemyId: number; isMoving: boolean; targetX?: number; targetY?: number; teleport?: true } & Position;
  'enemy:health_update': { enemyId: number; inCombat: boolean } & Health;
  'enemy:death': {
    enemyId: number;
    enemyName: string;
    /** 0 when no player killed it. */
    killerId: PlayerId;
    killerName: string;
    isEnemy: true;
    isDead: true;
    exp: number;
    timestamp: number;
  };
  'enemy:attack': { enemyId: number; targetId: PlayerId; damage: number; isCritical: boolean } & HitDetails;
  /**
   * `reason` is `miss` if the game's `damageFormula` said so, and `dodged` if the target was out of reach when the
   * wind-up ended.
   */
  'enemy:miss': { enemyId: number; targetId: PlayerId; reason: 'miss' | 'dodged' };
  /** One that has reached the end of its lane is `removed`, and has `arrived`. */
  'enemy:despawn': { enemyId: number; reason: Exclude<DespawnReason, 'arrived'> | 'out of view'; arrived?: true };
  /** It has begun to cross a link of the navigation mesh, and lands at (x, y, z) in `seconds`. */
  'enemy:traverse': {
    enemyId: number;
    link: 'jump' | 'drop' | 'ladder';
    fromX: number;
    fromY: number;
    fromZ: number;
    seconds: number;
  } & Position;
  'enemy:phase': { enemyId: number; phase: number };
  /** It is becoming a `templateId`. An `enemy:despawn` and an `enemy:spawn` with the same id follow. */
  'enemy:transform': { enemyId: number; templateId: string };
}

/** Whom an event is about: an enemy, or a character. */
export type Subject = { enemyId: number; characterId?: undefined } | { enemyId?: undefined; characterId: PlayerId };

/** The rest of a fight, which every zone sends too. */
export interface FightPayloads {
  /** A wind-up of `seconds` has begun, aimed at (x, y). `shape` is what it will hit. */
  'cast:started': Subject & { skill: string; x: number; y: number; seconds: number; shape: Shape };
  'cast:released': Subject & { skill: string; x: number; y: number };
  'cast:interrupted': Subject & { skill: string; cause: 'damage' | 'status' | 'cancelled' };
  /** It is new, or has gained stacks. It may be renewed, and so outlast `seconds`, with no event. */
  'status:added': Subject & StatusView;
  'status:removed': Subject & { kind: string };
  'faction:changed': Subject & { faction: string };
  /** Damage that neither `combat:damage` nor `enemy:attack` reports: from a skill, a status, a pet or a trap. */
  'combat:hit': Subject &
    HitDetails & { damage: number; isCritical: boolean; byCharacterId?: PlayerId; byEnemyId?: number };
  /** An area has gone off at once. Its caster may be dead or out of view, and `skill` is empty if no skill made it. */
  'area:blast': { skill: string; faction: string; shape: Shape; byCharacterId?: PlayerId; byEnemyId?: number };
  /** `templateId` and `skill` are empty if no enemy, or no skill, made it. */
  'missile:spawn': {
    missileId: number;
    kind: MissileKind;
    templateId: string;
    skill: string;
    faction: string;
  } & Course;
  /** It has left the course that was last sent. */
  'missile:course': { missileId: number } & Course;
  /** It ended, or left the view, `ago` seconds before this message. */
  'missile:end': { missileId: number; ago: number };
}

interface Named {
  characterId: PlayerId;
  characterName: string;
}

interface TargetPosition {
  targetX: number;
  targetY: number;
  targetZ: number;
}

/** Everything that a server sends. Timestamps are epoch milliseconds. */
export interface ServerPayloads extends EnemyPayloads, FightPayloads {
  /** `zone` and `instance` are there after a transfer, and whenever the zone is not the one that the client named. */
  'player:joined': { success: true; characterId: number; zone?: string; instance?: boolean } & Position;
  /** Connect again with that `zone`, at `url` if there is one, and join. */
  'zone:redirect': { zone: string; url?: string };
  /** One of the game's own requests was malformed or failed, and asked for no acknowledgement. */
  'request:error': { event: string; error: string };
  'player:join_error': { error: string };
  'player:moved': { timestamp: number } & Named & Position & Health;
  'player:corrected': Position;
  /** Move the character by (dx, dy), over `seconds`, on top of its own walking. */
  'player:pushed': { dx: number; dy: number; seconds: number };
  /** The character may walk at `speed * speedFactor`. `cooldowns` has each of its skills, with the seconds to wait. */
  'player:stats': { speed: number; speedFactor: number; cooldowns: Record<string, number> };
  'player:left': Named;
  'loot:drop': {
    /** 0 if the enemy died in another zone, which `zone` then names. */
    enemyId: number;
    enemyName: string;
    zone?: string;
    items: { itemId: number | string; itemName: string; quantity: number; icon: string; itemType: string }[];
  };
  'inventory:data': {
    exp: number;
    items: {
      inventory_id: number;
      item_id: number | string;
      name: string;
      quantity: number;
      item_type: string;
      icon: string;
    }[];
  };
  /**
   * `items` are the stacks that have changed, each with its new total. A `quantity` of 0 means that the stack is gone.
   */
  'inventory:changes': ServerPayloads['inventory:data'] & {
    /** Forget every stack first. */
    reset?: true;
    /** The rest of these changes follow in another event. */
    more?: true;
  };
  'combat:auto_attack_started': {
    targetId: number;
    targetName: string;
    isEnemy: true;
    attackRange: number;
    aspd: number;
    attackIntervalMs: number;
  };
  'combat:auto_attack_stopped':
    | { reason: 'Player stopped' | 'You died' | 'Target lost' }
    | { reason: 'Switched target'; oldTargetId: number; oldIsEnemy: true };
  'combat:damage': {
    attackerId: number;
    attackerName: string;
    targetId: number;
    targetName: string;
    isEnemy: true;
    damage: number;
    isCritical: boolean;
    targetHealth: number;
    targetMaxHealth: number;
    attackerX: number;
    attackerY: number;
    attackerZ: number;
    timestamp: number;
  } & TargetPosition;
  'combat:out_of_range': { targetId: number; isEnemy: true; distance: number; requiredRange: number } & TargetPosition;
  'combat:health_update': { characterId: PlayerId } & Health;
  'combat:death': {
    killedId: number;
    killedName: string;
    /** 0 when no enemy killed the player. */
    killerId: number;
    killerName: string;
    isEnemy: false;
    targetHealth: 0;
    targetMaxHealth: number;
    timestamp: number;
  };
  'combat:respawn': { teleport: true; timestamp: number } & Named & Health & Position;
  /** `cooldown` is the least that the next cast must wait, in seconds. */
  'combat:cast_accepted': { skill: string; cooldown: number };
  /** A refused cast has its `skill` and a `reason`. */
  'combat:error': { message: string; skill?: string; reason?: CastResult };
}

export type ServerEvent = keyof ServerPayloads;
