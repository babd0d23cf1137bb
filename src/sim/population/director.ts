// The director: it earns credits as time passes, spends them on enemies, and eases off when the players are hurt.

import type { DirectorState } from '../api/views.js';
import { indexOfType } from '../bodies/enemy.js';
import type { WorldState } from '../bodies/world-state.js';
import type { WavePhase, Waves } from '../pack/tables.js';
import { due, TIME_EPSILON } from '../state/clock.js';
import { countWithin } from '../state/random.js';
import type { Arrivals, Values } from '../state/values.js';
import { announcedCount, bring, planArrivals } from './arrivals.js';
import { rollAffixes } from './birth.js';
import type { FailedSearches } from './placement.js';
import { freeRoom } from './pool.js';
import { TypeDraw } from './type-draw.js';

type Settings = NonNullable<Waves['director']>;

/** It banks at most this many seconds of income, so that a full pool does not end in a flood. */
const BANKED_SECONDS = 30;

function intensityOf({ values }: WorldState, { easeAt }: Settings): number {
  return Math.min(1, values.director.hurt / easeAt);
}

function isEasing(state: WorldState): boolean {
  return !due(state, state.values.director.easeUntil);
}

/** Credits a second. */
function incomeOf(state: WorldState, settings: Settings): number {
  const { credits, growth, press } = settings;
  const { waveTime, waveRate } = state.values;
  const pressure = press + (1 - press) * intensityOf(state, settings);
  const players = Math.max(1, state.playerIndex.inPlay.length);
  return isEasing(state) ? 0 : credits * (1 + (growth * waveTime) / 60) * pressure * players * waveRate;
}

export function viewDirector(state: WorldState): DirectorState | undefined {
  const settings = state.pack.waves?.director;
  const { credits, spent } = state.values.director;
  return (
    settings && {
      credits,
      spent,
      income: incomeOf(state, settings),
      intensity: intensityOf(state, settings),
      easing: isEasing(state),
    }
  );
}

function priceOf({ pack, types, typeIndex }: WorldState, wish: Values['director']['wish']): number {
  if (!wish) return 0;
  const extras = pack.affixes.reduce((sum, { id, cost = 0 }) => sum + (wish.affixes.includes(id) ? cost : 0), 0);
  return types[typeIndex.get(wish.type) as number].cost + extras;
}

/** Lets `seconds` pass for the director. False while it eases off. */
export function earn(state: WorldState, settings: Settings, seconds: number): boolean {
  const { director, time } = state.values;
  if (director.hurt >= settings.easeAt) {
    director.easeUntil = time + settings.easeFor;
    director.hurt = 0;
  }
  director.hurt = Math.max(0, director.hurt - (settings.easeAt * seconds) / settings.memory);
  const income = incomeOf(state, settings);
  const most = Math.max(director.credits, BANKED_SECONDS * income, priceOf(state, director.wish));
  director.credits = Math.min(most, director.credits + income * seconds);
  return !isEasing(state);
}

/**
 * Buys for as long as its credits and the pool's free room last. It draws what it wants before it can afford that, and
 * saves up, so that the dear types come as often as their weights say.
 */
export function spendCredits(state: WorldState, settings: Settings, phase: WavePhase, anyPlayer: () => number): void {
  const { director } = state.values;
  const draw = new TypeDraw(state, phase);
  const chances =
    phase.affixes ??
    Object.fromEntries(
      state.pack.affixes.flatMap(({ id, cost }) => (cost === undefined ? [] : [[id, settings.affixChance]])),
    );
  const failed: FailedSearches = new Map();
  const births: Arrivals['births'][number][] = [];
  for (const room = freeRoom(state) - announcedCount(state); births.length < room; director.wish = null) {
    const wished = director.wish ? indexOfType(state, director.wish.type) : -1;
    const type = wished >= 0 && draw.offers(wished) ? wished : draw.next();
    if (type === undefined) break;
    if (type !== wished)
      director.wish = { type: state.types[type].id, affixes: rollAffixes(state, state.streams.waves, chances) };
    const price = priceOf(state, director.wish);
    if (price > director.credits + TIME_EPSILON) break;
    const { group } = state.types[type];
    const most = Math.min(room - births.length, draw.roomFor(type), Math.max(1, Math.floor(director.credits / price)));
    const count = Math.min(most, group ? countWithin(state.streams.waves, group.size) : 1);
    const planned = planArrivals(
      state,
      { ...phase, affixes: undefined },
      anyPlayer(),
      type,
      count,
      group && 'line',
      failed,
    );
    if (planned.length === 0) break;
    for (const birth of planned) births.push({ ...birth, affixes: director.wish?.affixes });
    draw.count(type, planned.length);
    director.credits = Math.max(0, director.credits - price * planned.length);
    director.spent += price * planned.length;
  }
  bring(state, births);
}
