/** `mob_skill_db.txt`: a row for each skill that a monster uses, with when and how often. */
import { Entry } from '../../entry.js';
import type { Place, ProblemCollector } from '../../errors.js';
import type { InputFile } from '../../input.js';

const STATES = ['any', 'anytarget', 'idle', 'walk', 'dead', 'loot', 'attack', 'angry', 'chase', 'follow'] as const;
const AROUND = [
  'around',
  'around1',
  'around2',
  'around3',
  'around4',
  'around5',
  'around6',
  'around7',
  'around8',
] as const;
const TARGETS = ['target', 'self', 'friend', 'master', 'randomtarget', ...AROUND] as const;
const VALUES = ['val1', 'val2', 'val3', 'val4', 'val5'];
const COLUMNS = [
  ...['MobID', 'Dummy', 'State', 'SkillID', 'SkillLv', 'Rate', 'CastTime', 'Delay', 'Cancelable', 'Target'],
  ...['Condition', 'Value', ...VALUES, 'Emotion', 'Chat'],
];
/** A row with this `Rate` always succeeds. */
const FULL_RATE = 10_000;

export interface SkillRow {
  readonly place: Place;
  /** The monster's `Id`: -1 for all bosses, -2 for all others, and -3 for both. */
  readonly monster: number;
  readonly state: (typeof STATES)[number];
  readonly skill: number;
  readonly level: number;
  readonly chance: number;
  /** Seconds. */
  readonly castTime: number;
  readonly delay: number;
  readonly cancelable: boolean;
  readonly target: (typeof TARGETS)[number];
  readonly condition: string;
  /** The condition's value, which is a number or the name of a status. */
  readonly value: string;
  /** `val1` to `val5`, such as the monsters to summon. A blank is 0. */
  readonly values: readonly number[];
  readonly emotion?: number;
}

function rowOf(entry: Entry): SkillRow {
  // The server reads these in hexadecimal too, as modes are written.
  const numberIn = (key: string): number =>
    /^0x[\da-f]+$/.test(`${entry.raw(key)}`) ? Number(entry.raw(key)) : entry.whole(key, -Infinity, 0);
  return {
    place: entry.place(),
    monster: entry.whole('MobID', -3),
    state: entry.choice('State', STATES),
    skill: entry.whole('SkillID', 1),
    level: entry.whole('SkillLv', 1),
    chance: Math.min(1, entry.whole('Rate', 0) / FULL_RATE),
    castTime: entry.whole('CastTime', 0, 0) / 1000,
    delay: entry.whole('Delay', 0, 0) / 1000,
    cancelable: entry.choice('Cancelable', ['yes', 'no']) === 'yes',
    target: entry.choice('Target', TARGETS),
    condition: entry.name('Condition'),
    value: entry.name('Value', '0'),
    values: VALUES.map(numberIn),
    emotion: entry.has('Emotion') ? entry.whole('Emotion', -1) : undefined,
  };
}

/** The rows of some files, by monster. A row whose second column is `clear` removes that monster's earlier ones. */
export function readSkillRows(files: readonly InputFile[], problems: ProblemCollector): Map<number, SkillRow[]> {
  const byMonster = new Map<number, SkillRow[]>();
  for (const file of files) {
    for (const [index, line] of file
      .text()
      .split(/\r\n?|\n/)
      .entries()) {
      const cells = line.split('//', 1)[0].split(',', COLUMNS.length + 1);
      if (cells.every((cell) => cell.trim() === '')) continue;
      const fields = Object.fromEntries(COLUMNS.map((key, at) => [key, cells[at]?.trim().toLowerCase() || undefined]));
      const columnOf = (key: unknown): number =>
        cells.slice(0, Math.max(0, COLUMNS.indexOf(key as string))).reduce((sum, cell) => sum + cell.length + 1, 1);
      const entry = new Entry(fields, ([key]) => ({ file: file.name, line: index + 1, column: columnOf(key) }));
      problems.attempt(() => {
        if (fields.Dummy === 'clear') return byMonster.delete(entry.whole('MobID', -3));
        const row = rowOf(entry);
        const rows = byMonster.get(row.monster) ?? [];
        rows.push(row);
        return byMonster.set(row.monster, rows);
      });
    }
  }
  return byMonster;
}
