import type { EventKind } from '../../index.js';

/** Every kind of event, so that `zone.on` can refuse a misspelt one. The compiler keeps the list complete. */
export const EVENT_KINDS = Object.keys({
  ...{ spawned: 0, spawning: 0, despawned: 0, teleported: 0, damaged: 0, healed: 0, evaded: 0, died: 0 },
  ...{ playerHit: 0, playerHealed: 0, playerMissed: 0, playerDied: 0, pushed: 0, outOfRange: 0, attackStopped: 0 },
  ...{ telegraphed: 0, fired: 0, interrupted: 0, statusAdded: 0, statusRemoved: 0, transformed: 0, chainCut: 0 },
  ...{ factionChanged: 0, arrived: 0, orderFailed: 0, phaseChanged: 0, wavePhase: 0, signalled: 0, traversing: 0 },
  blasted: 0,
} satisfies Record<EventKind, 0>);
