import type { EnemyType } from '../pack/enemy-type.js';
import type { PackTables, PlayerDefaults, ScheduledWave, SpawnPoint } from '../pack/tables.js';
import { Digest } from '../state/digest.js';
import { exactJson } from './exact-json.js';
import type { SavedState } from './saved.js';

export interface TypeOutline extends Pick<EnemyType, 'id' | 'hp' | 'respawn' | 'protected' | 'movement' | 'faction'> {
  /** By phase. */
  readonly thresholds: number[];
  /** All that is settled once, as a life begins. When it changes, the living must begin again. */
  readonly nature: unknown[];
}

export type SpawnOutline = Omit<SpawnPoint, 'z' | 'wanderRadius'> & { readonly z?: number };

/** What a snapshot keeps of its pack: enough to tell, later, what a patch has changed. */
export interface PackOutline {
  readonly types: TypeOutline[];
  readonly spawns: SpawnOutline[];
  readonly scheduled: Pick<ScheduledWave, 'enemy' | 'at' | 'every'>[];
  readonly player: PlayerDefaults;
  /** What the indices in a snapshot stand for. Those of the first release have none of these. */
  readonly factions?: readonly string[];
  readonly affixes?: readonly { readonly id: string; readonly hp: number }[];
  readonly skills?: readonly string[];
  /** A digest of the bounds, the terrain, and which types are held by it. */
  readonly ground: string;
  /** The grid's corner and cell size, which give a door's column and row their meaning. */
  readonly lattice: string;
}

function outlineType(type: EnemyType): TypeOutline {
  const { id, hp, respawn, movement, forms, steering } = type;
  const custom = steering ? `${steering.name} ${steering.version}` : '';
  return {
    id,
    hp,
    respawn,
    movement,
    protected: type.protected,
    faction: type.faction,
    thresholds: forms.map((form) => form.below),
    nature: [type.aggro, type.leash, type.anchoredLeash, !!type.lifetime, type.reactions.length, custom],
  };
}

/** It is empty for a pack with no mesh and only walkers, whose digest is then the same as in a save of format 1. */
function beyondWalls({ navmesh, links, regions, types }: PackTables): unknown[] {
  const unheld = types.filter(({ moves }) => moves !== 'walk').map(({ id, moves }) => [id, moves]);
  return navmesh ? [navmesh, links, regions, ...unheld] : unheld;
}

export function outlineOf(pack: PackTables): PackOutline {
  return {
    types: pack.types.map(outlineType),
    spawns: pack.spawns.map(({ enemy, x, y, z, count, key, area, respawn, respawnVariance }) => {
      return { enemy, x, y, ...(pack.navmesh && { z }), count, key, area, respawn, respawnVariance };
    }),
    scheduled: (pack.waves?.scheduled ?? []).map(({ enemy, at, every }) => ({ enemy, at, every })),
    player: pack.player,
    factions: pack.factions.map(({ id }) => id),
    affixes: pack.affixes.map(({ id, scaling }) => ({ id, hp: scaling.hp })),
    skills: pack.skills.map(({ id }) => id),
    ground: new Digest().addText(exactJson([pack.bounds, pack.grid, ...beyondWalls(pack)])).hex(),
    lattice: `${[pack.grid?.x, pack.grid?.y, pack.grid?.cell]}`,
  };
}

/** The outline of the pack that a snapshot was made with. */
export function outlineIn(saved: SavedState): PackOutline {
  return JSON.parse(new TextDecoder().decode(saved.arrays.outline));
}
