import type { Point } from 'mobwright';

/** What the game's own rules did, for whoever draws it. The world's doings are `WorldEvent`s. */
export type Cue =
  | { kind: 'arc'; path: Point[] }
  | { kind: 'lance'; from: Point; to: Point; width: number }
  | { kind: 'nova' | 'blast'; x: number; y: number; radius: number }
  | { kind: 'collected'; pickup: PickupKind }
  | { kind: 'levelled' }
  | { kind: 'surge' };

export type PickupKind = 'gem' | 'repair' | 'magnet';
