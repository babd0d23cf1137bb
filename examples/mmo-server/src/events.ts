/** What this game sends besides the zone's `enemy:*` events. Server and client share these types. */
export interface GameEvents {
  'skill:hit': { skill: 'frost-nova'; casterId: number; enemyId: number; damage: number };
  'skill:refused': { reason: string };
  'ground:dropped': { pileId: number; ownerId: number; item: string; quantity: number; x: number; y: number };
  'ground:refused': { reason: string };
  'bag:changed': { xp: number; items: Record<string, number> };
}
