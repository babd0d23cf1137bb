import type { Entry } from '../entry.js';
import type { Revisions } from './database.js';
import { MODE, modesOf } from './modes.js';

/** Milliseconds to cross a cell. */
export const WALK = { usual: 150, fastest: 20, slowest: 1000 } as const;
/** Milliseconds between swings. */
const SWING = { fastest: 100, slowest: 8000 } as const;
/** rAthena's ranges are squares of cells. A circle must be this much wider to reach their corners. */
export const DIAGONAL = 1.5;
const ASSIST_CELLS = 11;
/** A drop with this `Rate` always drops. */
const FULL_RATE = 10_000;

/** The fields that become the type's own. The rest go to `data`. */
const SIMULATED = new Set([
  ...['AegisName', 'Name', 'Level', 'Hp', 'BaseExp', 'Attack', 'WalkSpeed', 'AttackDelay', 'AttackMotion'],
  ...['AttackRange', 'SkillRange', 'ChaseRange', 'Ai', 'Modes', 'Drops', 'MvpDrops'],
]);
const DROP_FIELDS = ['Item', 'Rate', 'Index'];

export interface Monster {
  readonly key: string;
  /** The entry that gave it its `AegisName`. */
  readonly entry: Entry;
  readonly type: Readonly<Record<string, unknown>>;
  readonly items: readonly string[];
  readonly wanders: boolean;
}

export interface Conversion {
  readonly cell: number;
  readonly renewal: boolean;
  readonly notes: string[];
  /** Filled with the fields that were only kept in `data`, and with those of drops that were left out. */
  readonly unsimulated: Set<string>;
  readonly dropExtras: Set<string>;
}

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

function dropsOf(revisions: Revisions, key: string, extras: Set<string>) {
  const rows: { item: string; chance: number }[] = [];
  for (const drop of revisions.flatMap((entry) => entry.list(key))) {
    // `Index` replaces an earlier row.
    const index = Math.min(drop.whole('Index', 0, rows.length), rows.length);
    const item = drop.name('Item');
    if (item === '') throw drop.error('is empty; name an item', 'Item');
    rows[index] = { item, chance: Math.min(drop.whole('Rate', 0), FULL_RATE) / FULL_RATE };
    for (const field of drop.keys) if (!DROP_FIELDS.includes(field)) extras.add(field);
  }
  return rows;
}

export function monsterOf(revisions: Revisions, conversion: Conversion): Monster {
  const { cell, renewal, unsimulated } = conversion;
  const latest = (key: string): Entry => revisions.findLast((entry) => entry.has(key)) ?? revisions[0];
  const whole = (key: string, fallback = 0): number => latest(key).whole(key, 0, fallback);
  const key = latest('AegisName').name('AegisName');
  if (key === '') throw latest('AegisName').error('is empty; name the monster', 'AegisName');

  const { ai, bits, others } = modesOf(revisions, conversion.notes);
  const is = (mode: keyof typeof MODE): boolean => (bits & MODE[mode]) !== 0;
  const walk = clamp(whole('WalkSpeed', WALK.usual), WALK.fastest, WALK.slowest);
  const speed = is('CanMove') ? (cell * 1000) / walk : 0;
  const swing = Math.max(clamp(whole('AttackDelay'), SWING.fastest, SWING.slowest), whole('AttackMotion'));
  const common = dropsOf(revisions, 'Drops', conversion.dropExtras);
  const mvpDrops = dropsOf(revisions, 'MvpDrops', conversion.dropExtras);

  const data = new Map<string, unknown>();
  for (const entry of revisions) {
    for (const field of entry.keys) {
      // In renewal, `Attack2` is magic attack.
      if (!SIMULATED.has(field) && (renewal || field !== 'Attack2')) data.set(field, entry.raw(field) ?? null);
    }
  }
  for (const field of data.keys()) if (field !== 'Id') unsimulated.add(field);
  for (const mode of others.keys()) unsimulated.add(`Modes.${mode}`);
  data.set('Ai', ai);
  if (others.size > 0) data.set('Modes', Object.fromEntries(others));

  const type = {
    name: latest('Name').name('Name', '').normalize('NFC') || key,
    level: Math.max(1, whole('Level')),
    hp: Math.max(1, whole('Hp')),
    xp: whole('BaseExp'),
    behavior: 'melee',
    leash: 'give-up',
    radius: cell / 2,
    speed,
    wanderSpeed: speed,
    damage: renewal ? whole('Attack') : Math.ceil((whole('Attack') + whole('Attack2')) / 2),
    attackInterval: swing / 1000,
    attackRange: Math.max(1, whole('AttackRange')) * cell * DIAGONAL,
    aggro: is('CanAttack') ? (is('Aggressive') ? 'aggressive' : 'passive') : 'never',
    aggroRange: whole('SkillRange') * cell,
    chaseRange: whole('ChaseRange') * cell,
    ...(is('Assist') && { assistRange: ASSIST_CELLS * cell }),
    drops: mvpDrops.length > 0 ? [...common, { oneOf: mvpDrops }] : common,
    data: Object.fromEntries(data),
  };
  const items = [...common, ...mvpDrops].map(({ item }) => item);
  return { key, entry: latest('AegisName'), type, items, wanders: is('CanMove') && !is('NoRandomWalk') };
}
