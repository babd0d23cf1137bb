import type { Point } from 'mobwright';

/** A player or an enemy, as last heard of. The two kinds never share an id. */
export interface Actor extends Point {
  id: number;
  name: string;
  health: number;
  maxHealth: number;
  /** Enemies only. */
  type?: string;
  level?: number;
  goal?: Point;
  /** Whom it last struck. */
  target?: number;
}

/** A shot or a shockwave. `type` is that of the enemy that made it. */
export interface Projectile extends Point {
  type: string;
  radius: number;
}

export interface Item {
  name: string;
  type: string;
  quantity: number;
}

export type Link = 'connecting' | 'online' | 'lost' | 'dismissed';

/** Something that happened in the zone, worth showing. */
export type News =
  | { kind: 'hit'; attacker?: Actor; victim: Actor; amount: number; critical: boolean }
  | { kind: 'missed'; attacker: Actor; victim: Actor }
  | { kind: 'died'; victim: Actor; killer: string; xp?: number }
  | { kind: 'appeared' | 'arrived' | 'left'; actor: Actor }
  | { kind: 'loot'; from?: Point; items: Item[] }
  | { kind: 'refused'; message: string };
