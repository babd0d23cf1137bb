import { indexOfType } from '../bodies/enemy.js';
import type { WorldState } from '../bodies/world-state.js';
import type { WavePhase, Waves } from '../pack/tables.js';
import { NEVER, TIME_EPSILON } from '../state/clock.js';
import { countWithin, random } from '../state/random.js';
import { NOBODY } from '../state/rows.js';
import { emit } from '../state/state.js';
import type { Arrivals } from '../state/values.js';
import { admitAnnounced, announcedCount, bring, foesLeft, isCleared, planArrivals } from './arrivals.js';
import { earn, spendCredits } from './director.js';
import type { FailedSearches } from './placement.js';
import { freeRoom, roomForBatch } from './pool.js';
import { TypeDraw } from './type-draw.js';

/** Picks that may find no place round one player before the rest of that player's are let go. */
const MOST_MISSES = 8;

/** Scheduled entries go first, so that picks cannot take the room that a boss is waiting for. */
export function runWaves(state: WorldState): void {
  const { waves } = state.pack;
  const { values } = state;
  if (!waves) return;
  admitAnnounced(state);
  // Lanes need no player, so a world that has none at all still runs them.
  const unattended = state.players.length === 0 && state.pack.lanes !== undefined;
  if (!values.wavesEnabled || (state.playerIndex.inPlay.length === 0 && !unattended)) return;
  if (!advanceClock(state, waves)) return;
  const phase = waves.phases[values.wavePhase];
  spawnScheduled(state, waves);
  if (!phase) return;

  // Of the step in which the first phase starts, only the part after its start counts.
  const seconds = Math.max(0, Math.min(state.dt, values.waveTime - waves.phases[0].at));
  if (waves.director && !earn(state, waves.director, seconds)) return;
  values.sincePicks += seconds * (waves.director ? 1 : values.waveRate);
  if (values.sincePicks + TIME_EPSILON >= phase.every) {
    const overshoot = values.sincePicks - phase.every;
    values.sincePicks = overshoot + TIME_EPSILON < phase.every ? overshoot : 0;
    if (waves.director) spendCredits(state, waves.director, phase, () => anyPlayer(state));
    else if (!spawnPicks(state, phase)) values.sincePicks = phase.every;
  }
  if (foesLeft(state) < phase.minimum) refill(state, phase);
}

/** Sets the wave clock. Scheduled entries that it jumps over are skipped; those that it goes back before come again. */
export function setWaveTime({ pack, values }: WorldState, time: number): void {
  const forward = time >= values.waveTime;
  values.waveTime = time;
  values.schedule = (pack.waves?.scheduled ?? []).map(({ at, every }, index) => {
    const missed = time - TIME_EPSILON - at;
    const next = missed <= 0 ? at : every ? at + Math.ceil(missed / every) * every : NEVER;
    // Going forward, nothing comes twice, and what waits for room goes on waiting.
    const before = values.schedule[index];
    return forward ? { at: Math.max(next, before.at), waiting: before.waiting } : { at: next, waiting: 0 };
  });
}

/** Moves the wave clock on by this step, and enters the phase that it comes to. False while that phase waits. */
function advanceClock(state: WorldState, { phases, repeat }: Waves): boolean {
  const { values } = state;
  let time = values.waveTime + state.dt + TIME_EPSILON;
  let lap = 0;
  if (repeat && time >= repeat.end) {
    lap = Math.floor((time - repeat.start) / (repeat.end - repeat.start));
    time -= lap * (repeat.end - repeat.start);
  }
  let index = phases.length - 1;
  while (index >= 0 && phases[index].at > time) index--;
  const changed = index !== values.wavePhase || lap !== values.waveLap;
  if (changed && phases[index]?.until && !isCleared(state)) return false;
  values.waveTime += state.dt;
  values.wavePhase = index;
  values.waveLap = lap;
  if (changed && index >= 0) {
    values.sincePicks = Math.min(values.sincePicks, phases[index].every);
    emit(state, 'wavePhase', { index, name: phases[index].name });
  }
  return true;
}

/** `NOBODY` if none is in play. */
function anyPlayer({ playerIndex, streams }: WorldState): number {
  return playerIndex.inPlay[Math.floor(random(streams.waves) * playerIndex.inPlay.length)] ?? NOBODY;
}

function spawnScheduled(state: WorldState, { scheduled }: Waves): void {
  const time = state.values.waveTime + TIME_EPSILON;
  for (let index = 0; index < scheduled.length; index++) {
    const { enemy, count, every, formation } = scheduled[index];
    const progress = state.values.schedule[index];
    if (progress.at <= time) {
      progress.at = every ? progress.at + (Math.floor((time - progress.at) / every) + 1) * every : NEVER;
      progress.waiting = countWithin(state.streams.waves, count);
    }
    const admitted = Math.min(progress.waiting, roomForBatch(state));
    if (admitted === 0) continue;
    const type = indexOfType(state, enemy);
    progress.waiting -= bring(
      state,
      planArrivals(state, scheduled[index], anyPlayer(state), type, admitted, formation),
      index,
    );
  }
}

/** The picks of one batch, which counts its own members toward each type's `maxAlive`. */
class Picks {
  readonly births: Arrivals['births'][number][] = [];
  readonly #draw: TypeDraw;
  readonly #failed: FailedSearches = new Map();

  constructor(
    private readonly state: WorldState,
    private readonly phase: WavePhase,
  ) {
    this.#draw = new TypeDraw(state, phase);
  }

  /** Adds one pick, of at most `most` enemies. */
  add(player: number, most: number): 'added' | 'no-type' | 'no-place' {
    const { state } = this;
    const type = this.#draw.next();
    if (type === undefined) return 'no-type';
    const { group } = state.types[type];
    const count = Math.min(group ? countWithin(state.streams.waves, group.size) : 1, this.#draw.roomFor(type), most);
    const births = planArrivals(state, this.phase, player, type, count, group && 'line', this.#failed);
    for (const birth of births) this.births.push(birth);
    this.#draw.count(type, births.length);
    return births.length > 0 ? 'added' : 'no-place';
  }
}

/**
 * Players take turns, so that a pool without room for all shares out what it has. False if there was no place for
 * anything, so that a later step should try again.
 */
function spawnPicks(state: WorldState, phase: WavePhase): boolean {
  // A lane gets its picks once, however many players there are.
  const inPlay = phase.lane ? [NOBODY] : state.playerIndex.inPlay;
  const picks = new Picks(state, phase);
  // No batch can bring in more than the pool holds, so picking stops there.
  const { capacity } = state.pack.pool;
  const first = inPlay.length > 1 ? inPlay.indexOf(anyPlayer(state)) : 0;
  let turns = inPlay.map((_, turn) => ({
    player: inPlay[(first + turn) % inPlay.length],
    left: countWithin(state.streams.waves, phase.count),
    misses: 0,
  }));
  let hemmedIn = false;
  for (; turns.length > 0; turns = turns.filter(({ left }) => left > 0)) {
    for (const turn of turns) {
      const wanted = turn.left-- > 0 && picks.births.length < capacity;
      const result = wanted ? picks.add(turn.player, capacity) : 'no-type';
      if (result === 'no-place') hemmedIn = true;
      if (result === 'no-type' || (result === 'no-place' && ++turn.misses === MOST_MISSES)) turn.left = 0;
    }
  }
  bring(state, picks.births);
  return picks.births.length > 0 || !hemmedIn;
}

/** Tops the crowd up to the phase's `minimum`, evicting nobody. */
function refill(state: WorldState, phase: WavePhase): void {
  const wanted = Math.min(phase.minimum - foesLeft(state), freeRoom(state) - announcedCount(state));
  if (wanted <= 0) return;
  const picks = new Picks(state, phase);
  while (picks.births.length < wanted && picks.add(anyPlayer(state), wanted - picks.births.length) === 'added');
  bring(state, picks.births);
}
