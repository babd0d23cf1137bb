/** Warns of waves that cannot do what they say, and of types that never enter the game. */
import { diagnoser } from '../../content/nearest-name.js';
import type { Pack } from '../../content/pack.js';
import { type Path, show } from '../../content/problems.js';
import type { EnemyType } from '../../sim/pack/enemy-type.js';
import type { WavePhase } from '../../sim/pack/tables.js';
import { listed } from '../wording.js';
import type { Warn } from './warn.js';

function canDraw({ count, minimum, tiers }: WavePhase, { weight, tier, maxAlive }: EnemyType): boolean {
  const tierCounts = !tiers || (tier !== undefined && tiers[tier] > 0);
  return (count[1] > 0 || minimum > 0) && weight > 0 && maxAlive !== 0 && tierCounts;
}

export function warnOfUnspawned({ types, spawns, waves }: Pack, warn: Warn, isWritten: (path: Path) => boolean): void {
  const spawned = new Set([
    ...spawns.flatMap(({ enemy, rare, count }) => (count > 0 ? [enemy, rare?.enemy] : [])),
    ...(waves?.scheduled ?? []).map(({ enemy }) => enemy),
    ...types.filter((type) => waves?.phases.some((phase) => canDraw(phase, type))).map(({ id }) => id),
  ]);
  const byId = new Map<string | undefined, EnemyType>(types.map((type) => [type.id, type]));
  // A set visits what is added to it meanwhile, so this follows summons of summons.
  for (const id of spawned) {
    const type = byId.get(id);
    for (const carrier of type ? [...type.forms, type.onDeath] : []) spawned.add(carrier?.summon?.enemy);
  }
  const tiers = [...new Set(waves?.phases.flatMap((phase) => Object.keys(phase.tiers ?? {})))];
  const diagnose = diagnoser('tier', tiers);
  for (const { id, weight, tier } of types) {
    const path = ['enemies', id];
    const isUnnamed = weight > 0 && tier !== undefined && tiers.length > 0 && !tiers.includes(tier);
    const meant = isUnnamed && diagnose(tier).meant;
    // A tier that only phases without `tiers` draw is fine, unless it looks misspelt.
    if (isUnnamed && (meant || !spawned.has(id))) {
      const advice = meant ? `did you mean ${show(meant)}?` : `they name ${listed(tiers.map(show))}`;
      warn('tier', `no wave phase names the tier ${show(tier)}; ${advice}`, [...path, 'tier']);
    } else if (!spawned.has(id)) {
      const inWaves = weight > 0 ? 'a wave phase that draws its tier' : 'a weight above 0, for waves';
      const message = `nothing spawns this type; unless your game does, give it a spawn or ${inWaves}`;
      warn(
        'unspawned',
        message,
        waves && weight === 0 && isWritten([...path, 'weight']) ? [...path, 'weight'] : path,
        true,
      );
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
    fit(phase.count[0], [...path, 'count']);
    fit(phase.minimum, [...path, 'minimum']);
    if (phase.count[1] + phase.minimum > 0 && !types.some((type) => canDraw(phase, type))) {
      warn(
        'phase',
        `this phase has nothing to draw; give a weight to a type${phase.tiers ? ' of its tiers' : ''}`,
        path,
      );
    }
  }
  for (const [index, { count }] of waves.scheduled.entries()) fit(count[0], ['waves', 'scheduled', index, 'count']);
  for (const { id, group, weight } of types)
    if (group && weight > 0) fit(group.size[0], ['enemies', id, 'group', 'size']);
}
