import type { Behavior } from '../sim/pack/behavior.js';
import type { CustomEffect } from '../sim/pack/effects.js';
import type { EnemyType } from '../sim/pack/enemy-type.js';
import type { Compiled } from '../sim/pack/field-types.js';
import { ITEM, PACK } from '../sim/pack/fields/pack.js';
import { STATUS } from '../sim/pack/fields/skills.js';
import { WAVE_PHASE, type WAVES } from '../sim/pack/fields/waves.js';
import { DEFAULT_RING } from '../sim/pack/settings.js';
import type { StatusType } from '../sim/pack/statuses.js';
import type { Faction, Item, Waves } from '../sim/pack/tables.js';
import type { Range } from '../sim/pack/values.js';
import { compileEnemy } from './compile-enemy.js';
import { compileEveryField, compileValue } from './compile-value.js';
import { expandAffix, expandType, SkillTable } from './expand.js';
import type { Tables } from './pack.js';
import { compileSpawn } from './read-later.js';
import type { FilledSource } from './source.js';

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

/** A phase that waits `until` the last is cleared needs no `at`: it starts to wait a step after that one's first picks. */
function timePhases(phases: DeclaredWaves['phases'], tickRate: number): DeclaredWaves['phases'][number][] {
  let earliest = 0;
  return phases.map((phase) => {
    const at = phase.until && phase.at === 0 ? earliest : phase.at;
    earliest = at + phase.every + 2 / tickRate;
    return { ...phase, at };
  });
}

function compileWaves(waves: DeclaredWaves, defaultRing: Range, tickRate: number): Waves {
  // A director needs no phases of its own.
  const listed = waves.director && waves.phases.length === 0 ? [compileValue(WAVE_PHASE, {})] : waves.phases;
  const phases = timePhases(listed, tickRate)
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
function compileItems(listed: FilledSource['items'], types: readonly Pick<EnemyType, 'drops'>[]): Record<string, Item> {
  const items: Record<string, Item> = Object.create(null);
  const rows = types.flatMap((type) => type.drops).flatMap((row) => ('oneOf' in row ? row.oneOf : row));
  for (const id of listed ? Object.keys(listed) : rows.map((row) => row.item)) {
    items[id] ??= { id, name: id, ...compileValue(ITEM, listed?.[id] ?? {}) };
  }
  return items;
}

/** The statuses that every pack has. Burn is dealt in every step. */
export const READY_MADE = {
  slow: { seconds: 2, speed: 0.5 },
  stun: { seconds: 1, prevents: ['move', 'attack', 'skills'] },
  burn: { seconds: 3, perSecond: 1, every: 0 },
} as const;

function compileStatuses(own: Readonly<Record<string, object>> = {}): Record<string, StatusType> {
  const statuses: Record<string, StatusType> = Object.create(null);
  for (const id of new Set([...Object.keys(READY_MADE), ...Object.keys(own)])) {
    const builtIn = !Object.hasOwn(own, id);
    const fields = { ...(Object.hasOwn(READY_MADE, id) && READY_MADE[id as 'slow']), ...(!builtIn && own[id]) };
    statuses[id] = { id, builtIn, ...compileEveryField(STATUS, fields) };
  }
  return statuses;
}

/** The factions that every pack has, in the order of `Side`. */
export const FIRST_FACTIONS = ['enemies', 'players'];

function compileFactions(own: Compiled<typeof PACK>['factions'] = Object.create(null)): Faction[] {
  const ids = [...new Set([...FIRST_FACTIONS, ...Object.keys(own)])];
  const names = (id: string, other: string): boolean =>
    (id === 'enemies' && other === 'players') || !!own[id]?.foes.includes(other);
  return ids.map((id) => ({ id, foes: ids.filter((other) => names(id, other) || names(other, id)) }));
}

/** Makes the tables that the simulation reads. A section that is not named here is copied as it is declared. */
export function compileTables(
  source: FilledSource,
  behaviors: ReadonlyMap<string, Behavior>,
  effects: readonly CustomEffect[],
): Tables {
  const { enemies, items, spawns, statuses, ...rest } = source;
  const { $schema, format, include, enemyDefaults, enemies: _, ...sections } = compileEveryField(PACK, rest);
  const { tickRate, leash, player, waves } = sections;
  const context = { tickRate, hasLeash: leash !== undefined, behaviors };
  const skills = new SkillTable(sections.skills);
  const sharedSkills = skills.rows.length;
  const types = Object.entries(enemies).map(([id, type]) => expandType(compileEnemy(id, type, context), skills));
  const affixes = Object.entries(sections.affixes ?? {}).map(([id, affix]) => expandAffix(id, affix, skills));
  return {
    ...sections,
    player: { ...player, hp: Number(player.hp) },
    types,
    skills: skills.rows,
    sharedSkills,
    statuses: compileStatuses(statuses),
    affixes,
    factions: compileFactions(sections.factions),
    effects,
    items: compileItems(items, [...types, ...affixes]),
    spawns: spawns.map(compileSpawn),
    waves: waves && compileWaves(waves, leash?.ring ?? DEFAULT_RING, tickRate),
  };
}
