import type { PlayerId, Point } from './values.js';

/** `fighting` means that it has a target, and `returning` that it is running home, immune. */
export type EnemyState = 'idle' | 'wandering' | 'fighting' | 'returning';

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
  target: PlayerId | undefined;
  /** The players who are attacking it through `startAttack`. */
  engagedBy: PlayerId[];
  /** Where it is walking: a wander goal, a patrol point, home, or its target. */
  goal: Point | undefined;
  home: Point;
  /** Residents only. */
  key: string | undefined;
  /** 0 as it spawns, then 1 for the first of its type's `phases`. */
  phase: number;
}
