import { expected, show } from '../../content/problems.js';
import { noteAt } from '../errors.js';
import { latest, type Revisions } from './database.js';

/** The mode bits that are simulated. */
export const MODE = {
  CanMove: 0x1,
  Aggressive: 0x4,
  Assist: 0x8,
  NoRandomWalk: 0x20,
  CanAttack: 0x80,
  Angry: 0x800,
  IgnoreMelee: 0x1_0000,
  KnockBackImmune: 0x20_0000,
  StatusImmune: 0x400_0000,
} as const;

/** The modes that a `Class` adds, whatever `Modes` says. */
const BITS_BY_CLASS = new Map([
  ['boss', MODE.StatusImmune | MODE.KnockBackImmune],
  ['guardian', MODE.StatusImmune],
  ['battlefield', MODE.StatusImmune],
]);

/** The server ignores the case of a mode's name. */
const BIT_BY_NAME = new Map(Object.entries(MODE).map(([name, bit]) => [name.toLowerCase(), bit]));

const BITS_BY_AI = new Map([
  ['01', 0x81],
  ['02', 0x83],
  ['03', 0x1089],
  ['04', 0x3885],
  ['05', 0x2085],
  ['06', 0],
  ['07', 0x108b],
  ['08', 0x7085],
  ['09', 0x3095],
  ['10', 0x84],
  ['11', 0x84],
  ['12', 0x2085],
  ['13', 0x308d],
  ['17', 0x91],
  ['19', 0x3095],
  ['20', 0x3295],
  ['21', 0x3695],
  ['24', 0xa1],
  ['25', 0x1],
  ['26', 0xb695],
  ['27', 0x8084],
  ['ABR_PASSIVE', 0x21],
  ['ABR_OFFENSIVE', 0xa5],
]);

const DEFAULT_AI = '06';

/** A monster's mode bits: those of its `Ai`, then its `Modes` and its `Class`. `others` are the modes that are not simulated. */
export function modesOf(revisions: Revisions, notes: string[]) {
  let ai = DEFAULT_AI;
  let bits = 0;
  const others = new Map<string, boolean>();
  for (const entry of revisions) {
    if (entry.has('Ai')) {
      // YAML reads `09` as the number 9.
      ai = entry.name('Ai').toUpperCase().padStart(2, '0');
      bits = BITS_BY_AI.get(ai) ?? 0;
      if (!BITS_BY_AI.has(ai)) {
        notes.push(noteAt(entry.place('Ai'), `unknown Ai ${show(ai)}; taken as ${DEFAULT_AI}, which stands still`));
      }
    }
    const modes = entry.child('Modes');
    if (!modes) continue;
    for (const name of modes.keys) {
      const on = modes.raw(name);
      if (typeof on !== 'boolean') throw modes.error(expected('true or false', on), name);
      const bit = BIT_BY_NAME.get(name.toLowerCase());
      if (bit === undefined) others.set(name, on);
      else bits = on ? bits | bit : bits & ~bit;
    }
  }
  bits |= BITS_BY_CLASS.get(latest(revisions, 'Class').name('Class', '').toLowerCase()) ?? 0;
  return { ai, bits, others };
}
