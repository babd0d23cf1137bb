import type { Point } from 'mobwright';

/** An event from the arena's own rules, for the view to show. The engine's events are `WorldEvent`s. */
export type ArenaEvent =
  | { kind: 'arc'; path: Point[] }
  | { kind: 'lance'; from: Point; to: Point; width: number }
  | { kind: 'nova' | 'blast'; x: number; y: number; radius: number }
  | { kind: 'collected'; pickup: PickupKind }
  | { kind: 'levelled' }
  | { kind: 'surge' };

export type PickupKind = 'gem' | 'repair' | 'magnet';
