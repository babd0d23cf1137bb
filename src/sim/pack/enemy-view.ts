import type { Data, PlayerId, Spot } from './values.js';

/** `fighting` means that it has a target, and `returning` that it is running home, immune. */
export type EnemyState = 'idle' | 'wandering' | 'fighting' | 'returning';

/** A status that somebody bears. `seconds` is the time left. */
export interface StatusView {
  kind: string;
  stacks: number;
  seconds: number;
}

/** What `order` takes. `fight` lets a walker stop for the foes that its `aggro` says. */
export type Order =
  | { kind: 'walk'; x: number; y: number; z?: number; fight?: boolean }
  | { kind: 'follow' | 'attack'; player?: PlayerId; enemy?: number }
  | { kind: 'hold' };

/** A copy of one living enemy. */
export interface Enemy<TypeId extends string = string> {
  id: number;
  type: TypeId;
  x: number;
  y: number;
  z: number;
  hp: number;
  maxHp: number;
  /** With scaling, phase and enrage, but without slows. */
  speed: number;
  damage: number;
  radius: number;
  /** What a kill pays, with scaling. */
  xp: number;
  state: EnemyState;
  /** The player that it is after. If it is after an enemy, that is `targetEnemy`. */
  target: PlayerId | undefined;
  targetEnemy: number | undefined;
  /** The players who are attacking it through `startAttack`. */
  engagedBy: PlayerId[];
  /** Where it is walking: a wander goal, a patrol point, home, or its target. */
  goal: Spot | undefined;
  home: Spot;
  /** Residents only. */
  key: string | undefined;
  /** 0 as it spawns, then 1 for the first of its type's `phases`. */
  phase: number;
  statuses: StatusView[];
  affixes: string[];
  /** The side that it is on now, charms included. */
  faction: string;
  /** A pet's player. */
  owner: PlayerId | undefined;
  stance: string | undefined;
  order: Order | undefined;
  /** The lane that it walks, and how far it has still to go. */
  lane: string | undefined;
  laneLeft: number | undefined;
  /** Its type's, with its affixes' and then its spawn request's laid over it. */
  data: Data;
}
