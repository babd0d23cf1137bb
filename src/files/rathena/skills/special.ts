/** The skills whose data does not say what they do, since the server has code for each. */
import type { Fragment } from '../../importer.js';
import { type Action, areaOf, type Use } from './effects.js';

/** A teleport goes anywhere on the map. A blink goes at most this many cells, and not through a wall. */
const TELEPORT_CELLS = 40;
/** rAthena has no such limit, but a fight that is left running must not fill the pool. */
const MAX_MINIONS = 30;
/** What Heal gives back above its last level. */
const FULL_HEAL = { level: 10, amount: 9999 } as const;
/** What a thrown potion gives back for each level. */
const POTION = 90;
const RUN_SECONDS = 3;

const just = (...effects: Fragment[]): Action => ({ do: effects });
const atFoe = (...effects: Fragment[]): Action => ({ do: effects, aimed: true });

/** The skill's level is how many come. They are shared out among the row's types. */
function summons({ row, called }: Use, more: Fragment): Fragment[] {
  const types = called();
  return types.flatMap((enemy, at) => {
    const count = Math.ceil((row.level - at) / types.length);
    return count > 0 ? { summon: { enemy, count, max: Math.max(count, MAX_MINIONS), rewards: true, ...more } } : [];
  });
}

/** At level 1 it becomes one of the row's types. Above that it dies, and several come. */
function metamorphosis(use: Use): Action {
  if (use.row.level > 1) {
    const young = summons(use, {});
    return young.length > 0 ? just(...young, { die: true }) : just();
  }
  const choices = use.called().map((enemy) => ({ transform: { enemy, hp: 1 } }));
  return choices.length > 1 ? just({ pick: choices.map((choice) => ({ do: choice })) }) : just(...choices);
}

function emotion({ row: { values } }: Use): Action {
  const [emotion, mode] = values;
  return just({ signal: { name: 'NPC_EMOTION', data: { emotion, ...(mode !== 0 && { mode }) } } });
}

/** It deals what hit points it has left, which the row's condition says at most. */
function selfDestruction(use: Use): Action {
  const { row, facts, monster, cell } = use;
  const amount = Math.ceil(monster.hp * (row.condition === 'myhpltmaxrate' ? Number(row.value) / 100 : 1));
  const blast = [{ damage: { amount, element: facts.element.toLowerCase() } }, { push: facts.knockback * cell }];
  return just(...areaOf(use, blast).do, { die: true });
}

function dragonFear(use: Use): Action {
  const ailments = Object.entries({ stun: 5, silence: 30, bleeding: 120 });
  return areaOf(use, [
    { pick: ailments.map(([id, seconds]) => ({ do: { status: { kind: use.status(id), seconds } } })) },
  ]);
}

/** A row for which these give no effects, such as a summons of a monster that the database lacks, only signals. */
export const SPECIAL: ReadonlyMap<string, (use: Use) => Action> = new Map(
  Object.entries<(use: Use) => Action>({
    NPC_EMOTION: emotion,
    NPC_EMOTION_ON: emotion,
    NPC_SUMMONSLAVE: (use) => just(...summons(use, { follow: true })),
    NPC_SUMMONMONSTER: (use) => just(...summons(use, {})),
    NPC_CALLSLAVE: () => just({ recall: { to: 'adds' } }),
    NPC_METAMORPHOSIS: metamorphosis,
    NPC_TRANSFORMATION: metamorphosis,
    NPC_SELFDESTRUCTION: selfDestruction,
    NPC_SUICIDE: () => just({ die: true }),
    AL_TELEPORT: ({ cell }) => just({ blink: TELEPORT_CELLS * cell }),
    TF_BACKSLIDING: ({ facts, cell }) => just({ blink: facts.knockback * cell }),
    MO_BODYRELOCATION: () => atFoe({ blink: { to: 'target' } }),
    NPC_RUN: () => atFoe({ flee: RUN_SECONDS }),
    NPC_EXPULSION: ({ cell }) => atFoe({ push: TELEPORT_CELLS * cell }),
    AL_HEAL: ({ row: { level }, monster }) =>
      just({ heal: { amount: level > FULL_HEAL.level ? FULL_HEAL.amount : monster.healing * (4 + 8 * level) } }),
    AM_POTIONPITCHER: ({ row }) => just({ heal: { amount: POTION * row.level } }),
    NPC_ALLHEAL: () => just({ heal: 1 }),
    PR_SANCTUARY: (use) =>
      areaOf(use, [{ heal: { amount: Math.min(100 * use.row.level, 777) } }], { affects: 'allies' }),
    PR_STRECOVERY: () => just({ cleanse: true }),
    SA_DISPELL: () => atFoe({ cleanse: { to: 'target' } }),
    NPC_DARKBREATH: ({ row }) => atFoe({ damage: { share: Math.min(0.5, row.level / 10), element: 'dark' } }),
    NPC_DRAGONFEAR: dragonFear,
  }),
);
