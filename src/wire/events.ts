import type { DespawnReason } from '../sim/api/events.js';
import type { PlayerId } from '../sim/pack/values.js';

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
  'combat:stop_attack': undefined;
  'combat:respawn': undefined;
  'inventory:load': undefined;
}

/** The events that every zone sends, including one made by `attachZone`. */
export interface EnemyPayloads {
  'enemy:spawn': { enemyId: number; templateId: string; name: string; level: number } & Health & Position;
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
  'enemy:attack': { enemyId: number; targetId: PlayerId; damage: number; isCritical: boolean };
  /**
   * `reason` is `miss` if the game's `damageFormula` said so, and `dodged` if the target was out of reach when the
   * wind-up ended.
   */
  'enemy:miss': { enemyId: number; targetId: PlayerId; reason: 'miss' | 'dodged' };
  'enemy:despawn': { enemyId: number; reason: DespawnReason | 'out of view' };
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
export interface ServerPayloads extends EnemyPayloads {
  'player:joined': { success: true; characterId: number } & Position;
  'player:join_error': { error: string };
  'player:moved': { timestamp: number } & Named & Position & Health;
  'player:corrected': Position;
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
  'combat:error': { message: string };
}

export type ServerEvent = keyof ServerPayloads;
