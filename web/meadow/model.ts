import type { Point, Shape } from 'mobwright';

/** The latest known state of a player or an enemy. Players and enemies never share an id. */
export interface Actor extends Point {
  id: number;
  name: string;
  health: number;
  maxHealth: number;
  /** Enemies only. */
  type?: string;
  level?: number;
  goal?: Point;
  /** The id of the actor that it last attacked. */
  target?: number;
}

/** A shot or a shockwave. `type` is that of the enemy that made it. */
export interface Projectile extends Point {
  type: string;
  radius: number;
}

/** Ground that a skill covers or, while it has a `progress` from 0 to 1, is about to strike. */
export interface Hazard {
  shape: Shape;
  /** True if it is a player's or an ally's. */
  friendly: boolean;
  progress?: number;
}

export interface Item {
  name: string;
  type: string;
  quantity: number;
}

/** `silent` is connected to a server that has stopped answering. */
export type ConnectionState = 'connecting' | 'online' | 'silent' | 'lost' | 'dismissed';

/** Something that happened in the zone, worth showing. */
export type ZoneEvent =
  | { kind: 'hit'; attacker?: Actor; victim: Actor; amount: number; critical: boolean }
  | { kind: 'missed'; attacker: Actor; victim: Actor }
  | { kind: 'died'; victim: Actor; killer: string; xp?: number }
  | { kind: 'appeared' | 'arrived' | 'left'; actor: Actor }
  | ({ kind: 'blasted' } & Hazard)
  | { kind: 'loot'; from?: Point; items: Item[] }
  | { kind: 'refused'; message: string };
