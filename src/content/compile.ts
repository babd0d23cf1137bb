import type { Behavior } from '../sim/pack/behavior.js';
import type { EnemyType } from '../sim/pack/enemy-type.js';
import { DEFAULT_RING } from '../sim/pack/settings.js';
import type { Item, PackTables, SpawnPoint, Waves } from '../sim/pack/tables.js';
import type { Range, Scaling } from '../sim/pack/values.js';
import { compileEnemy, type PackType, toRange } from './compile-enemy.js';
import type { CompleteEnemy } from './fill.js';
import type { ParsedPack, ParsedSpawn, ParsedWaves } from './schema/pack.js';
import type { FilledSource } from './source.js';

/** How long a repeating phase lasts when there is no earlier one to go by. */
const LONE_PHASE_SECONDS = 60;

const toScaling = (factors?: Partial<Scaling>): Scaling => ({ hp: 1, damage: 1, speed: 1, xp: 1, ...factors });

export function compileSpawn(spawn: ParsedSpawn): SpawnPoint {
  const { patrol, respawnVariance = 0 } = spawn;
  // A spread that adds a key would give each spawn a shape of its own, and slow every read.
  return Object.assign({}, spawn, { respawnVariance, patrol: patrol?.length ? patrol : undefined });
}

function compileRepeat(
  { from, until, scaling }: NonNullable<ParsedWaves['repeat']>,
  starts: number[],
): Waves['repeat'] {
  const last = starts.at(-1) ?? 0;
  const lastLength = starts.length > 1 ? last - starts[starts.length - 2] : LONE_PHASE_SECONDS;
  // With no phase after it to go back to, `from` can only mean the time at which repeating begins.
  const [start, end] = until === undefined && from > last ? [0, from] : [from, until ?? last + lastLength];
  return { start, end, scaling: toScaling(scaling) };
}

function compileWaves(waves: ParsedWaves, defaultRing: number | Range): Waves {
  const phases = [...waves.phases]
    .sort((a, b) => a.at - b.at)
    .map((phase, index) => ({
      ...phase,
      name: phase.name ?? `Phase ${index + 1}`,
      count: toRange(phase.count),
      tiers: phase.tiers && Object.assign(Object.create(null), phase.tiers),
      scaling: toScaling(phase.scaling),
    }));
  const starts = phases.map((phase) => phase.at);
  return {
    ring: toRange(waves.ring ?? defaultRing),
    phases,
    scheduled: waves.scheduled.map((wave) => ({
      ...wave,
      count: toRange(wave.count),
      scaling: toScaling(wave.scaling),
    })),
    repeat: waves.repeat && compileRepeat(waves.repeat, starts),
  };
}

function compileItems(listed: ParsedPack['items'], types: readonly EnemyType[]): Record<string, Item> {
  const items: Record<string, Item> = Object.create(null);
  const rows = types.flatMap((type) => type.drops).flatMap((row) => ('oneOf' in row ? row.oneOf : row));
  for (const id of listed ? Object.keys(listed) : rows.map((row) => row.item)) {
    items[id] ??= { id, name: id, type: 'etc', icon: 'default_item', ...listed?.[id] };
  }
  return items;
}

/** Makes the tables that the simulation reads. */
export function compileTables(
  pack: ParsedPack,
  source: FilledSource,
  behaviors: ReadonlyMap<string, Behavior>,
): Omit<PackTables, 'readSpawn' | 'stated' | 'types'> & { readonly types: readonly PackType[] } {
  const { name, tickRate, firstId, bounds, pool, leash, wander, combat, waves, grid, viewDistance } = pack;
  const context = { tickRate, hasLeash: leash !== undefined, behaviors };
  const types = Object.entries(source.enemies).map(([id, type]) => compileEnemy(id, type as CompleteEnemy, context));
  return {
    name,
    tickRate,
    firstId,
    bounds,
    pool,
    leash: leash && { ...leash, ring: toRange(leash.ring) },
    wander: { ...wander, pause: toRange(wander.pause), offset: toRange(wander.offset) },
    combat,
    player: { ...(source.player as PackTables['player']), hp: Number(pack.player.hp) },
    types,
    items: compileItems(pack.items, types),
    spawns: pack.spawns.map(compileSpawn),
    waves: waves && compileWaves(waves, leash?.ring ?? DEFAULT_RING),
    grid,
    viewDistance,
  };
}
