/** Makes monsters' `skills` and `reactions` of `mob_skill_db.txt` and `skill_db.yml`. */
import { errorAt, fileError, type ProblemCollector } from '../../errors.js';
import type { Fragment } from '../../importer.js';
import type { InputFile } from '../../input.js';
import { counted } from '../../wording.js';
import type { Database } from '../database.js';
import { DIAGONAL, type Monster } from '../monsters.js';
import { type Action, actionByData, type Use } from './effects.js';
import { factsOf, nameOf } from './facts.js';
import { readSkillRows, type SkillRow } from './rows.js';
import { SPECIAL } from './special.js';
import { HARMFUL, HELPFUL } from './statuses.js';
import { conditionOf, FRIEND_CELLS, PROVOKED, type Trigger, triggersOf } from './triggers.js';

interface World {
  readonly cell: number;
  /** By `Id`, as text. */
  readonly monsters: ReadonlyMap<string, Monster>;
}

/** The monster ids that stand for many. */
const EVERY = { boss: -1, other: -2, monster: -3 } as const;
const NO_CONDITION: Trigger = { when: {} };

/** Groups the rows that differ only in their state. A row that is repeated exactly is a further roll, and stays apart. */
function grouped(rows: readonly SkillRow[]): { row: SkillRow; states: Set<SkillRow['state']> }[] {
  const groups = new Map<string, { row: SkillRow; states: Set<SkillRow['state']> }>();
  const repeats = new Map<string, number>();
  for (const row of rows) {
    const { place: _, state, ...rest } = row;
    const key = JSON.stringify([rest, state === 'loot']);
    const repeat = repeats.get(state + key) ?? 0;
    repeats.set(state + key, repeat + 1);
    const group = groups.get(repeat + key) ?? { row, states: new Set() };
    groups.set(repeat + key, group);
    group.states.add(state);
  }
  return [...groups.values()];
}

/** A skill's wind-up, whom it is used on, and from how far. */
function castingOf({ row, facts, monster, cell }: Use, { aimed }: Action): Fragment {
  const timing = row.castTime > 0 ? { telegraph: row.castTime, ...(row.cancelable && { interruptible: true }) } : {};
  if (aimed) {
    const cells = Math.max(Math.abs(facts.range), facts.range > 0 ? 0 : monster.attackCells);
    return {
      range: cells * cell * DIAGONAL,
      ...timing,
      ...(row.target === 'randomtarget' && { target: 'random-foe' }),
    };
  }
  if (row.target === 'friend') return { range: FRIEND_CELLS * cell, ...timing, target: 'weakest-ally' };
  return { ...timing, target: row.target === 'master' ? 'owner' : 'self' };
}

export class SkillBook {
  /** The statuses that the skills handed out so far need. */
  readonly statuses = new Map<string, Fragment>();
  /** True once a skill has been handed out that names another monster. */
  summons = false;
  private readonly rows: ReadonlyMap<number, readonly SkillRow[]>;
  private used = 0;
  /** How many rows only signal, by the skill or the condition that is to blame. */
  private readonly signalled = new Map<string, number>();

  constructor(
    private readonly files: readonly InputFile[],
    private readonly database: Database,
    private readonly world: World,
    problems: ProblemCollector,
  ) {
    if (files.length > 0 && database.files.length === 0) {
      throw fileError(files[0].name, 'only names its skills; give skill_db.yml with it');
    }
    this.rows = readSkillRows(files, problems);
  }

  /** A monster's `skills` and `reactions`, and the monsters that they summon or turn it into. */
  skillsOf(monster: Monster): { fields: Fragment; calls: Monster[] } {
    const owners = [monster.id, monster.boss ? EVERY.boss : EVERY.other, EVERY.monster];
    const calls: Monster[] = [];
    /** Keyed by their content. */
    const skills = new Map<string, Fragment & { id: string }>();
    const namesakes = new Map<string, number>();
    const reactions: Fragment[] = [];
    for (const { row, states } of grouped(owners.flatMap((id) => this.rows.get(id) ?? []))) {
      const { name, trigger, skill } = this.convert(row, states.size, monster, calls);
      // A signal that is sent at once needs no skill, which would only add a `fired` event.
      const effects = skill.do as readonly Fragment[];
      let action: unknown = effects;
      if (skill.telegraph || effects.some((effect) => !effect.signal)) {
        const key = JSON.stringify([name, skill]);
        let entered = skills.get(key);
        if (!entered) {
          const number = (namesakes.get(name) ?? 0) + 1;
          entered = { id: number > 1 ? `${name}#${number}` : name, ...skill };
          namesakes.set(name, number);
          skills.set(key, entered);
        }
        action = { use: entered.id };
      }
      for (const { on, when, retry } of triggersOf(states, trigger, monster)) {
        const every = Math.max(row.delay, retry ?? 0);
        const timing = { ...(every > 0 && { every }), ...(retry && row.chance < 1 && { retry }) };
        reactions.push({
          ...(on && { on }),
          ...(Object.keys(when).length > 0 && { when }),
          chance: row.chance,
          ...timing,
          do: action,
        });
      }
    }
    if (JSON.stringify(reactions).includes(PROVOKED)) reactions.push({ on: 'hit', do: { stance: PROVOKED } });
    const fields = {
      ...(skills.size > 0 && { skills: [...skills.values()] }),
      ...(reactions.length > 0 && { reactions }),
    };
    return { fields, calls };
  }

  /** What became of the rows of the monsters that were asked for. */
  notes(): string[] {
    const file = this.files.map(({ name }) => name).join(', ');
    if (file === '') return this.database.files.map((name) => `${name}: left out, since it needs mob_skill_db.txt`);
    const causes = [...this.signalled].sort((a, b) => b[1] - a[1]);
    const rest = causes.reduce((sum, [, count]) => sum + count, 0);
    const strays = [...this.rows].flatMap(([id, rows]) => (id < 0 || this.world.monsters.has(`${id}`) ? [] : rows));
    return [
      `${this.used - rest} of ${counted(this.used, 'row')} do what they are for`,
      rest > 0 &&
        `${rest} only send a signal with the skill's name: ${causes.map(([cause, count]) => `${cause} (${count})`).join(', ')}`,
      strays.length > 0 &&
        `left out ${counted(strays.length, 'row')} of monsters that the database lacks, from line ${strays[0].place.line}`,
      "approximations: skills' damage and healing, the strength and chance of statuses, and circles for squares",
    ].flatMap((note) => (note ? `${file}: ${note}` : []));
  }

  /** `count` is how many rows this one stands for. */
  private convert(row: SkillRow, count: number, monster: Monster, calls: Monster[]) {
    const { cell, monsters } = this.world;
    const { entries, files } = this.database;
    const revisions = entries.get(row.skill);
    if (!revisions) throw errorAt(row.place, `${files.join(', ')} has no skill ${row.skill}`, 'SkillID');
    const facts = factsOf(revisions, row.level);
    const use: Use = {
      row,
      facts,
      monster,
      cell,
      called: () => {
        const found = row.values.flatMap((id) => monsters.get(`${id}`) ?? []);
        calls.push(...found);
        this.summons ||= found.length > 0;
        return found.map(({ key }) => key);
      },
      status: (id) => {
        // Every pack has `stun`.
        if (id !== 'stun') this.statuses.set(id, HARMFUL.get(id) ?? HELPFUL.get(id) ?? {});
        return id;
      },
    };
    const skillName = (id: number): string | undefined => (entries.has(id) ? nameOf(entries.get(id) ?? []) : undefined);
    // No monster picks up loot here, so the rows for that are rolled while it idles, and only signal.
    const trigger = row.state === 'loot' ? undefined : conditionOf(row, { monster, cell, skillName });
    const untested = row.state === 'loot' ? row.state : row.condition;
    let action = trigger && (SPECIAL.get(facts.name) ?? actionByData)(use);
    this.used += count;
    if (!action?.do.length) {
      const cause = trigger ? facts.name : `any skill on ${untested}`;
      this.signalled.set(cause, (this.signalled.get(cause) ?? 0) + count);
      const data = {
        ...(facts.name === 'NPC_EMOTION' ? { emotion: row.values[0] } : { level: row.level }),
        ...(!trigger && { condition: untested }),
      };
      action = { do: [{ signal: { name: facts.name, data } }] };
    }
    const { emotion = -1 } = row;
    const shown = emotion >= 0 ? [{ signal: { name: 'NPC_EMOTION', data: { emotion } } }] : [];
    const skill: Fragment = { ...castingOf(use, action), do: [...shown, ...action.do] };
    return { name: facts.name, trigger: trigger ?? NO_CONDITION, skill };
  }
}
