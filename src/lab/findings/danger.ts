import type { EnemyType, Pack } from '../../index.js';
import type { Death } from '../run/results.js';
import { counted, percent } from '../wording.js';
import { grandTotal, highest, totalOf, type VariantResults } from './variant-results.js';

export function killerName({ types }: Pack, { killer }: Death): string {
  return types.find(({ id }) => id === killer)?.name ?? 'No enemy';
}

/** The value that occurs most often; the first, among equals. */
function commonest<Value>(values: Value[]): Value | undefined {
  return highest([...new Set(values)], (value) => values.filter((other) => other === value).length);
}

function firstKiller({ runs, pack }: VariantResults): string[] {
  const firsts = runs.flatMap(({ deathLog }) => deathLog.slice(0, 1));
  const killer = commonest(firsts.flatMap((death) => death.killer ?? []));
  const its = firsts.filter((death) => death.killer === killer);
  if (its.length === 0) return [];
  const skill = commonest(its.map((death) => death.skill));
  const how = skill ? `, ${its.every((death) => death.skill === skill) ? '' : 'mostly '}by ${skill}` : '';
  const often = runs.length > 1 ? ` in ${its.length} of ${counted(runs.length, 'run')}` : '';
  return [`${killerName(pack, its[0])} kills it first${often}${how}.`];
}

function mostDeaths(results: VariantResults): string[] {
  const all = results.runs.reduce((total, { deaths }) => total + deaths, 0);
  const worst = highest(results.pack.types, (type) => totalOf(results, type, 'deaths')) as EnemyType;
  const its = totalOf(results, worst, 'deaths');
  if (its === 0 || results.runs.every(({ deaths }) => deaths < 2)) return [];
  return [`${worst.name} kills it most often: ${its} of ${counted(all, 'death')}.`];
}

/** A player would not have lived to take what a revived bot takes, so the first life is what points at a culprit. */
export function harmFinding(results: VariantResults): string {
  const all = grandTotal(results, 'firstLifeDamage');
  const worst = highest(results.pack.types, (type) => totalOf(results, type, 'firstLifeDamage'));
  const revived = results.runs.some(({ deaths }) => deaths > 0);
  if (all === 0 || !worst)
    return `No enemy ${revived ? 'hurts the bot before its first death' : 'ever hurts the bot'}.`;
  const share = percent(totalOf(results, worst, 'firstLifeDamage') / all);
  if (revived) return `Up to the bot's first death, ${worst.name} does the most harm: ${share} of the damage taken.`;
  const numbers = percent(totalOf(results, worst, 'spawned') / grandTotal(results, 'spawned'));
  return `${worst.name} does the most harm: ${share} of the damage taken, from ${numbers} of the spawns.`;
}

export function killerFindings(results: VariantResults): string[] {
  return [...firstKiller(results), ...mostDeaths(results)];
}
