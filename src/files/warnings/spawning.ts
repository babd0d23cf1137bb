/** Warns of waves that cannot do what they say, and of types that never enter the game. */
import { isMapping } from '../../content/mapping.js';
import { diagnoser } from '../../content/nearest-name.js';
import type { Pack } from '../../content/pack.js';
import { type Path, show } from '../../content/problems.js';
import type { EnemyType } from '../../sim/pack/enemy-type.js';
import type { WavePhase, Waves } from '../../sim/pack/tables.js';
import { listed } from '../wording.js';
import type { Warn, Writing } from './warn.js';

/** A director spends its credits whatever a phase's `count` is. */
const draws = ({ count, minimum }: WavePhase, { director }: Waves): boolean => !!director || count[1] + minimum > 0;

function canDraw({ tiers, roster }: WavePhase, { id, weight, tier, maxAlive }: EnemyType): boolean {
  const tierCounts = !tiers || (tier !== undefined && tiers[tier] > 0);
  return (roster ? roster[id] : weight) > 0 && maxAlive !== 0 && tierCounts;
}

/** The types that these effects summon or turn into, at any depth, such as at the end of a shot. */
function* typesCalledBy(effects: unknown): Generator<unknown> {
  if (Array.isArray(effects)) for (const effect of effects) yield* typesCalledBy(effect);
  if (!isMapping(effects)) return;
  if (effects.effect === 'summon' || effects.effect === 'transform') yield effects.enemy;
  for (const [key, part] of Object.entries(effects)) if (key !== 'data' && key !== 'with') yield* typesCalledBy(part);
}

/** The ids of the types that the pack itself brings into the game. */
function spawnedTypes({ types, spawns, waves, skills }: Pack): Set<unknown> {
  const skillsOf = ({ forms }: EnemyType): number[] => forms.flatMap((form) => form.skills);
  const calledBy = (indices: readonly number[]): unknown[] =>
    indices.flatMap((at) => [...typesCalledBy(skills[at].do)]);
  const owned = new Set(types.flatMap(skillsOf));
  const phases = waves?.phases.filter((phase) => draws(phase, waves)) ?? [];
  const spawned = new Set([
    ...spawns.flatMap(({ enemy, rare, count }) => (count > 0 ? [enemy, rare?.enemy] : [])),
    ...(waves?.scheduled ?? []).map(({ enemy }) => enemy),
    ...types.filter((type) => phases.some((phase) => canDraw(phase, type))).map(({ id }) => id),
    // A skill that no type lists is a player's or an affix's, or is there for `use`.
    ...calledBy([...skills.keys()].filter((at) => !owned.has(at))),
  ]);
  const byId = new Map<unknown, EnemyType>(types.map((type) => [type.id, type]));
  // A set visits what is added to it meanwhile, so this follows summons of summons.
  for (const id of spawned) {
    const type = byId.get(id);
    for (const called of type ? calledBy(skillsOf(type)) : []) spawned.add(called);
  }
  return spawned;
}

export function warnOfUnspawned(pack: Pack, warn: Warn, { isWritten, bases }: Writing): void {
  const { types, waves, player } = pack;
  const spawned = spawnedTypes(pack);
  const tiers = [...new Set(waves?.phases.flatMap((phase) => Object.keys(phase.tiers ?? {})))];
  const diagnose = diagnoser('tier', tiers);
  const onlyRosters = !!waves?.phases.length && waves.phases.every(({ roster }) => roster);
  for (const { id, weight, tier, faction } of types) {
    // Towers and pets are the game's to place.
    if (faction === player.faction) continue;
    const path = ['enemies', id];
    const isUnnamed = weight > 0 && tier !== undefined && tiers.length > 0 && !tiers.includes(tier);
    const meant = isUnnamed && diagnose(tier).meant;
    // A tier that only phases without `tiers` draw is fine, unless it looks misspelt.
    if (isUnnamed && (meant || !spawned.has(id))) {
      const advice = meant ? `did you mean ${show(meant)}?` : `they name ${listed(tiers.map(show))}`;
      warn('tier', `no wave phase names the tier ${show(tier)}; ${advice}`, [...path, 'tier']);
    } else if (!spawned.has(id) && !bases.has(id)) {
      const byWeight = weight > 0 ? 'a wave phase that draws its tier' : 'a weight above 0, for waves';
      const inWaves = onlyRosters ? "a place in a phase's roster" : byWeight;
      const isZeroed = waves && weight === 0 && isWritten([...path, 'weight']);
      const message = `nothing spawns this type; unless your game does, give it a spawn or ${inWaves}`;
      warn('unspawned', message, isZeroed ? [...path, 'weight'] : path, true);
    }
  }
}

export function warnOfWaves({ waves, pool, types, source }: Pack, warn: Warn): void {
  if (!waves) return;
  const fit = (least: number, path: Path): void => {
    if (least <= pool.capacity) return;
    warn('pool', `${least} can never fit the pool of ${pool.capacity}; lower it, or raise pool.capacity`, path);
  };
  for (const phase of waves.phases) {
    // The compiled phases are sorted, and no two start together.
    const path = ['waves', 'phases', source.waves?.phases?.findIndex(({ at }) => at === phase.at) ?? 0];
    if (!waves.director) fit(phase.count[0], [...path, 'count']);
    fit(phase.minimum, [...path, 'minimum']);
    // A phase with an empty roster, or with no count, is a rest on purpose.
    const isRest = phase.count[1] + phase.minimum === 0 || (phase.roster && Object.keys(phase.roster).length === 0);
    if (!isRest && !types.some((type) => canDraw(phase, type))) {
      const where = `${phase.tiers ? ' of its tiers' : ''}${phase.roster ? ' in its roster' : ''}`;
      warn('phase', `this phase has nothing to draw; give a weight to a type${where}`, path);
    }
  }
  for (const [index, { count }] of waves.scheduled.entries()) fit(count[0], ['waves', 'scheduled', index, 'count']);
  for (const type of types) {
    const isDrawn = waves.phases.some((phase) => canDraw(phase, type));
    if (type.group && isDrawn) fit(type.group.size[0], ['enemies', type.id, 'group', 'size']);
  }
}
