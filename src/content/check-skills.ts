/** Checks the ids of skills, and that none uses itself without a wait. A `null` part is already reported. */

import type { BlockField } from '../sim/pack/field.js';
import { ABILITY_NAMES } from '../sim/pack/fields/abilities.js';
import { AFFIX, ENEMY, PHASE } from '../sim/pack/fields/enemy.js';
import { PLAYER } from '../sim/pack/fields/pack.js';
import type { Mapping } from './mapping.js';
import { isMapping } from './mapping.js';
import type { Path, Report } from './problems.js';
import { show } from './problems.js';

export const RESERVED_SKILLS: readonly string[] = [...ABILITY_NAMES, 'melee'];

const CARRIERS: readonly BlockField[] = [ENEMY, PHASE, AFFIX, PLAYER];

/** The mappings in a value that may be one, or a list of them. */
const mappingsIn = (value: unknown): Mapping[] => [value].flat().filter(isMapping);
const entriesOf = (table: unknown): [string, Mapping][] =>
  Object.entries(table ?? {}).filter((entry): entry is [string, Mapping] => isMapping(entry[1]));

/** The skills that are written inline and have an id, each with its place. */
function inlineSkills(pack: Mapping): [id: string, skill: Mapping, path: Path][] {
  const carriers = ['enemies', 'affixes'].flatMap((section) =>
    entriesOf(pack[section]).map(([id, carrier]): [Mapping, Path] => [carrier, [section, id]]),
  );
  if (isMapping(pack.enemyDefaults)) carriers.push([pack.enemyDefaults, ['enemyDefaults']]);
  for (const [{ phases }, path] of [...carriers]) {
    for (const [index, phase] of entriesOf(phases)) carriers.push([phase, [...path, 'phases', Number(index)]]);
  }
  return carriers.flatMap(([{ skills }, path]) =>
    entriesOf(skills)
      .filter(([, { id }]) => typeof id === 'string')
      .map(([index, skill]): [string, Mapping, Path] => [
        skill.id as string,
        skill,
        [...path, 'skills', Number(index)],
      ]),
  );
}

export const inlineSkillIds = (pack: Mapping): string[] => [...new Set(inlineSkills(pack).map(([id]) => id))];

/** The skills that these effects use before any time has passed, each with the place of its `use`. */
export function usesIn(effects: unknown, path: Path = []): { id: string; path: Path }[] {
  const uses: { id: string; path: Path }[] = [];
  for (const [index, { wait, use, area, repeat, pick }] of mappingsIn(effects).entries()) {
    const at = Array.isArray(effects) ? [...path, index] : path;
    if (isMapping(wait) ? wait.seconds : wait) break;
    const id = isMapping(use) ? use.skill : use;
    if (typeof id === 'string') uses.push({ id, path: [...at, 'use'] });
    if (isMapping(area) && !area.seconds) uses.push(...usesIn(area.do, [...at, 'area', 'do']));
    if (isMapping(repeat)) uses.push(...usesIn(repeat.do, [...at, 'repeat', 'do']));
    if (isMapping(repeat) && repeat.every && repeat.times !== 1) break;
    const from = isMapping(pick) ? [...at, 'pick', 'from'] : [...at, 'pick'];
    for (const [option, choice] of mappingsIn(isMapping(pick) ? pick.from : pick).entries()) {
      uses.push(...usesIn(choice.do, [...from, option, 'do']));
    }
  }
  return uses;
}

/** `use` may name an ability or another's inline skill, but a list of skills names only the pack's own. */
export function checkSkillList(
  pack: Mapping,
  block: BlockField,
  { skills }: Mapping,
  path: Path,
  report: Report,
): void {
  if (!CARRIERS.includes(block) || !Array.isArray(skills) || pack.skills === null) return;
  for (const [index, id] of skills.entries()) {
    if (typeof id !== 'string' || Object.hasOwn(pack.skills ?? {}, id)) continue;
    if (RESERVED_SKILLS.includes(id) || inlineSkillIds(pack).includes(id)) {
      report(`${show(id)} is not among the pack's skills; only those can be listed by id`, [...path, 'skills', index]);
    }
  }
}

export function checkSkills(pack: Mapping, report: Report): void {
  const shared = entriesOf(pack.skills).map(([id, skill]): [string, Mapping, Path] => [id, skill, ['skills', id]]);
  /** For each id, the skills that it leads to at once. A wind-up is a wait. */
  const uses = new Map<string, ReturnType<typeof usesIn>>();
  /** Where each id was first written. An affix may come to any type, so its ids must be its own. */
  const owners = new Map<string, Path>();
  for (const [id, skill, path] of [...shared, ...inlineSkills(pack)]) {
    const first = owners.get(id) ?? path;
    owners.set(id, first);
    if (first !== path && (first[0] === 'affixes' || path[0] === 'affixes'))
      report(`${show(id)} is already the id of a skill in ${first.slice(0, 2).join('.')}; an affix needs its own`, [
        ...path,
        'id',
      ]);
    if (RESERVED_SKILLS.includes(id)) report(`${show(id)} is the id of a built-in ability; choose another`, path, true);
    if (skill.id && skill.id !== id) report(`the key ${show(id)} is already its id`, [...path, 'id']);
    if (!skill.telegraph) uses.set(id, [...(uses.get(id) ?? []), ...usesIn(skill.do, [...path, 'do'])]);
  }
  // A search in depth, with its own stack. `trail` holds the skills on the way to the present one.
  const trail = new Set<string>();
  const stack: string[] = [];
  for (const first of uses.keys()) {
    for (stack.push(first), trail.add(first); stack.length > 0; ) {
      const use = uses.get(stack[stack.length - 1])?.pop();
      if (!use) trail.delete(stack.pop() as string);
      else if (!trail.has(use.id)) trail.add(stack[stack.push(use.id) - 1]);
      else {
        const circle = [...stack.slice(stack.indexOf(use.id)), use.id].map(show).join(' uses ');
        report(`a skill may not use itself with no wait between: ${circle}`, use.path);
      }
    }
  }
}
