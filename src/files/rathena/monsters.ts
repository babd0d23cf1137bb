import { type Entry, numberOf } from '../entry.js';
import { type Database, latest, type Revisions } from './database.js';
import { resistOf } from './elements.js';
import { MODE, modesOf } from './modes.js';

/** Milliseconds to cross a cell. */
export const WALK = { usual: 150, fastest: 20, slowest: 1000 } as const;
/** Milliseconds between swings. */
const SWING = { fastest: 100, slowest: 8000 } as const;
/** rAthena's ranges are squares of cells. A circle must be this much wider to reach their corners. */
export const DIAGONAL = 1.5;
/** In renewal, a swing deals this many per cent of `Attack`, at least and at most. */
const RENEWAL_SWING = [80, 120];
const ASSIST_CELLS = 11;
/** A drop with this `Rate` always drops. */
const FULL_RATE = 10_000;

/** The fields that become the type's own. The rest go to `data`. */
const SIMULATED = new Set([
  ...['AegisName', 'Name', 'Level', 'Hp', 'BaseExp', 'Attack', 'WalkSpeed', 'AttackDelay', 'AttackMotion'],
  ...['AttackRange', 'SkillRange', 'ChaseRange', 'Ai', 'Modes', 'Drops', 'MvpDrops'],
]);
/** The fields that shape the type, and that a game's own formulas may want as they are. They are in `data` too. */
const ALSO_KEPT = new Set([
  'Id',
  'Attack2',
  'Defense',
  'Vit',
  'Int',
  'Element',
  'ElementLevel',
  'Class',
  'DamageTaken',
]);
const TEXTS = new Set(['JapaneseName', 'Title']);
const DROP_FIELDS = ['Item', 'Rate', 'Index'];

export interface Monster {
  readonly id: number;
  readonly key: string;
  /** The entry that gave it its `AegisName`. */
  readonly entry: Entry;
  readonly type: Readonly<Record<string, unknown>>;
  readonly items: readonly string[];
  readonly wanders: boolean;
  /** What its skills depend on. */
  readonly boss: boolean;
  /** True if it has other skills before it is first hit than after. */
  readonly angry: boolean;
  readonly hp: number;
  readonly attackCells: number;
  readonly attackRange: number;
  readonly attackInterval: number;
  readonly magicAttack: readonly [least: number, most: number];
  /** The hit points that each step of its Heal gives back. */
  readonly healing: number;
}

export interface Conversion {
  readonly cell: number;
  readonly renewal: boolean;
  readonly elements: Database;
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

/** Reads a whole number of a monster's. */
type Stat = (key: string, fallback?: number) => number;

/** `Defense` takes a share off a swing, and `Vit` then a fixed amount. Plants take 1 from any swing. */
function defenceOf(whole: Stat, isPlant: boolean, renewal: boolean): { armor: number; defense: number } {
  const hard = whole('Defense');
  const passing = renewal ? (4000 + hard) / (4000 + 10 * hard) : Math.max(0, 1 - hard / 100);
  const taken = Math.min(1, (passing * whole('DamageTaken', 100)) / 100);
  const soft = renewal ? Math.floor((whole('Level', 1) + whole('Vit', 1)) / 2) : whole('Vit', 1);
  return { armor: isPlant ? 1 : Number((1 - taken).toFixed(4)), defense: soft };
}

function magicAttackOf(whole: Stat, renewal: boolean): Monster['magicAttack'] {
  const int = whole('Int', 1);
  const end = (share: number, step: number): number =>
    renewal ? int + whole('Level', 1) + Math.floor(whole('Attack2') * share) : int + Math.floor(int / step) ** 2;
  return [end(0.7, 7), end(1.3, 5)];
}

export function monsterOf(revisions: Revisions, conversion: Conversion): Monster {
  const { cell, renewal, unsimulated } = conversion;
  const whole: Stat = (key, fallback = 0) => latest(revisions, key).whole(key, 0, fallback);
  const text = (key: string, fallback?: string): string => latest(revisions, key).name(key, fallback);
  const [key, entry] = [text('AegisName'), latest(revisions, 'AegisName')];
  if (key === '') throw entry.error('is empty; name the monster', 'AegisName');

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
      if (SIMULATED.has(field) || (!renewal && field === 'Attack2')) continue;
      // rAthena reads a number in quotes as any other.
      const number = numberOf(entry.raw(field));
      data.set(field, Number.isNaN(number) || TEXTS.has(field) ? (entry.raw(field) ?? null) : number);
    }
  }
  for (const field of data.keys()) if (!ALSO_KEPT.has(field)) unsimulated.add(field);
  for (const mode of others.keys()) unsimulated.add(`Modes.${mode}`);
  data.set('Ai', ai);
  if (others.size > 0) data.set('Modes', Object.fromEntries(others));

  const attack = whole('Attack');
  const [least, most] = renewal
    ? RENEWAL_SWING.map((percent) => Math.round((attack * percent) / 100))
    : [attack, Math.max(attack, whole('Attack2'))];
  const resist = resistOf(conversion.elements, text('Element', 'Neutral'), whole('ElementLevel', 1));
  const attackCells = Math.max(1, whole('AttackRange'));
  const type = {
    name: text('Name', '').normalize('NFC') || key,
    level: Math.max(1, whole('Level')),
    hp: Math.max(1, whole('Hp')),
    xp: whole('BaseExp'),
    behavior: 'melee',
    leash: 'give-up',
    radius: cell / 2,
    speed,
    wanderSpeed: speed,
    heals: false,
    damage: most > least ? [least, most] : least,
    element: 'neutral',
    ...defenceOf(whole, is('IgnoreMelee'), renewal),
    ...(resist && { resist }),
    ...(is('StatusImmune') && { statusImmune: true }),
    ...(is('KnockBackImmune') && { knockbackResist: 1 }),
    attackInterval: swing / 1000,
    attackRange: attackCells * cell * DIAGONAL,
    aggro: is('CanAttack') ? (is('Aggressive') ? 'aggressive' : 'passive') : 'never',
    // One that sees farther than it chases would only overlook those whom it sees there.
    aggroRange: Math.min(whole('SkillRange'), (is('Aggressive') && whole('ChaseRange')) || Infinity) * cell,
    chaseRange: whole('ChaseRange') * cell,
    ...(is('Assist') && { assistRange: ASSIST_CELLS * cell }),
    drops: mvpDrops.length > 0 ? [...common, { oneOf: mvpDrops }] : common,
    data: Object.fromEntries(data),
  };
  const { hp, attackRange, attackInterval } = type;
  return {
    id: whole('Id'),
    key,
    entry,
    type,
    items: [...common, ...mvpDrops].map(({ item }) => item),
    wanders: is('CanMove') && !is('NoRandomWalk'),
    boss: text('Class', '').toLowerCase() === 'boss',
    angry: is('Angry'),
    hp,
    attackCells,
    attackRange,
    attackInterval,
    magicAttack: magicAttackOf(whole, renewal),
    healing: Math.floor((type.level + whole('Int', 1)) / 8),
  };
}
