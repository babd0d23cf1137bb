import type { Behavior } from '../sim/pack/behavior.js';
import type { EnemyType } from '../sim/pack/enemy-type.js';
import type { Compiled } from '../sim/pack/field-types.js';
import { ITEM, PACK } from '../sim/pack/fields/pack.js';
import type { WAVES } from '../sim/pack/fields/waves.js';
import { DEFAULT_RING } from '../sim/pack/settings.js';
import type { Skill } from '../sim/pack/skills.js';
import type { Item, Waves } from '../sim/pack/tables.js';
import type { Range } from '../sim/pack/values.js';
import { compileEnemy } from './compile-enemy.js';
import { compileEveryField, compileValue } from './compile-value.js';
import { expandType } from './expand.js';
import type { Tables } from './pack.js';
import type { FilledSource } from './source.js';
import { compileSpawn } from './spawn.js';

type DeclaredWaves = Compiled<typeof WAVES>;

/** How long a repeating phase lasts when there is no earlier one to go by. */
const LONE_PHASE_SECONDS = 60;

function compileRepeat(
  { from, until, scaling }: NonNullable<DeclaredWaves['repeat']>,
  starts: number[],
): Waves['repeat'] {
  const last = starts.at(-1) ?? 0;
  const lastLength = starts.length > 1 ? last - starts[starts.length - 2] : LONE_PHASE_SECONDS;
  // If `from` is later than every phase, it can only mean the time at which the whole list starts again.
  const [start, end] = until === undefined && from > last ? [0, from] : [from, until ?? last + lastLength];
  return { start, end, scaling };
}

function compileWaves(waves: DeclaredWaves, defaultRing: Range): Waves {
  const phases = [...waves.phases]
    .sort((a, b) => a.at - b.at)
    .map((phase, index) => ({ ...phase, name: phase.name ?? `Phase ${index + 1}` }));
  const starts = phases.map((phase) => phase.at);
  return {
    ...waves,
    ring: waves.ring ?? defaultRing,
    phases,
    repeat: waves.repeat && compileRepeat(waves.repeat, starts),
  };
}

/** A pack that lists no items gets one for each id that its types drop. */
function compileItems(listed: FilledSource['items'], types: readonly EnemyType[]): Record<string, Item> {
  const items: Record<string, Item> = Object.create(null);
  const rows = types.flatMap((type) => type.drops).flatMap((row) => ('oneOf' in row ? row.oneOf : row));
  for (const id of listed ? Object.keys(listed) : rows.map((row) => row.item)) {
    items[id] ??= { id, name: id, ...compileValue(ITEM, listed?.[id] ?? {}) };
  }
  return items;
}

/** Makes the tables that the simulation reads. A section that is not named here is copied as it is declared. */
export function compileTables(source: FilledSource, behaviors: ReadonlyMap<string, Behavior>): Tables {
  const { enemies, items, spawns, ...rest } = source;
  const { $schema, format, include, enemyDefaults, enemies: _, ...sections } = compileEveryField(PACK, rest);
  const { tickRate, leash, player, waves } = sections;
  const context = { tickRate, hasLeash: leash !== undefined, behaviors };
  const skills: Skill[] = [];
  const types = Object.entries(enemies).map(([id, type]) => expandType(compileEnemy(id, type, context), skills));
  return {
    ...sections,
    player: { ...player, hp: Number(player.hp) },
    types,
    skills,
    items: compileItems(items, types),
    spawns: spawns.map(compileSpawn),
    waves: waves && compileWaves(waves, leash?.ring ?? DEFAULT_RING),
  };
}
