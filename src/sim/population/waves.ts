import type { Formation, WavePhase, Waves } from '../pack/tables.js';
import type { Scaling } from '../pack/values.js';
import { NEVER, TIME_EPSILON } from '../state/clock.js';
import { emit } from '../state/emit.js';
import { indexOfType } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import { countWithin, pickWeighted, random } from '../state/random.js';
import type { WorldState } from '../state/world-state.js';
import { placeArrivals } from './formations.js';
import type { Birth } from './life.js';
import { freeRoom, roomForBatch, spawnBatch } from './pool.js';
import { compoundScaling, multiplyScaling } from './scaling.js';

/** Scheduled entries go first, so that picks cannot take the room that a boss is waiting for. */
export function runWaves(state: WorldState): void {
  const { waves } = state.pack;
  const { values } = state;
  if (!waves || !values.wavesEnabled || state.playerIndex.inPlay.length === 0) return;
  values.waveTime += state.dt;
  const phase = enterPhase(state, waves);
  spawnScheduled(state, waves);
  if (!phase) return;
  values.sincePicks += state.dt * values.waveRate;
  if (values.sincePicks + TIME_EPSILON >= phase.every) {
    const overshoot = values.sincePicks - phase.every;
    values.sincePicks = overshoot + TIME_EPSILON < phase.every ? overshoot : 0;
    spawnPicks(state, phase);
  }
  if (state.census.transients < phase.minimum) refill(state, phase);
}

/** Sets the wave clock. Scheduled entries that it jumps over are skipped; those that it goes back before come again. */
export function setWaveTime(state: WorldState, time: number): void {
  state.values.waveTime = time;
  state.values.schedule = (state.pack.waves?.scheduled ?? []).map(({ at, every }) => {
    const missed = time - TIME_EPSILON - at;
    return { at: missed <= 0 ? at : every ? at + Math.ceil(missed / every) * every : NEVER, waiting: 0 };
  });
}

function enterPhase(state: WorldState, { phases, repeat }: Waves): WavePhase | undefined {
  const { values } = state;
  let time = values.waveTime + TIME_EPSILON;
  let lap = 0;
  if (repeat && time >= repeat.end) {
    lap = Math.floor((time - repeat.start) / (repeat.end - repeat.start));
    time -= lap * (repeat.end - repeat.start);
  }
  let index = phases.length - 1;
  while (index >= 0 && phases[index].at > time) index--;
  const changed = index !== values.wavePhase || lap !== values.waveLap;
  values.wavePhase = index;
  values.waveLap = lap;
  if (index < 0) return undefined;
  if (changed) {
    values.sincePicks = Math.min(values.sincePicks, phases[index].every);
    emit(state, 'wavePhase', { index, name: phases[index].name });
  }
  return phases[index];
}

/** A phase's or an entry's own scaling, with the game's and that of the laps so far. */
function fullScaling({ pack, values }: WorldState, own: Scaling): Scaling {
  const scaling = multiplyScaling(own, values.waveScaling);
  const repeat = pack.waves?.repeat;
  return repeat ? compoundScaling(scaling, repeat.scaling, values.waveLap) : scaling;
}

function birthsAround(
  state: WorldState,
  player: PlayerState,
  type: number,
  count: number,
  formation: Formation | undefined,
  scaling: Scaling,
): Birth[] {
  const arrivals = placeArrivals(state, state.types[type], player, count, formation);
  return arrivals.map(({ x, y, heading }) => ({ type, x, y, z: player.z, heading, scaling }));
}

function anyPlayer({ playerIndex, streams }: WorldState): PlayerState {
  return playerIndex.inPlay[Math.floor(random(streams.waves) * playerIndex.inPlay.length)];
}

function spawnScheduled(state: WorldState, { scheduled }: Waves): void {
  const time = state.values.waveTime + TIME_EPSILON;
  for (let index = 0; index < scheduled.length; index++) {
    const { enemy, count, every, formation, scaling } = scheduled[index];
    const progress = state.values.schedule[index];
    if (progress.at <= time) {
      progress.at = every ? progress.at + (Math.floor((time - progress.at) / every) + 1) * every : NEVER;
      progress.waiting = countWithin(state.streams.waves, count);
    }
    const admitted = Math.min(progress.waiting, roomForBatch(state));
    if (admitted === 0) continue;
    const type = indexOfType(state, enemy);
    const births = birthsAround(state, anyPlayer(state), type, admitted, formation, fullScaling(state, scaling));
    progress.waiting -= spawnBatch(state, births).ids.length;
  }
}

/** The picks of one batch, which counts its own members toward each type's `maxAlive`. */
class Picks {
  readonly births: Birth[] = [];
  readonly #alive: Int32Array;
  readonly #scaling: Scaling;

  constructor(
    private readonly state: WorldState,
    private readonly phase: WavePhase,
  ) {
    this.#alive = state.census.byType.slice();
    this.#scaling = fullScaling(state, phase.scaling);
  }

  /** Adds one pick, of at most `most` enemies. False if no type is open or no place was found. */
  add(player: PlayerState, most: number): boolean {
    const { state } = this;
    const type = this.#drawType();
    if (type === undefined) return false;
    const { group } = state.types[type];
    const count = Math.min(group ? countWithin(state.streams.waves, group.size) : 1, this.#roomFor(type), most);
    const births = birthsAround(state, player, type, count, group && 'line', this.#scaling);
    for (const birth of births) this.births.push(birth);
    this.#alive[type] += births.length;
    return births.length > 0;
  }

  #roomFor(type: number): number {
    return (this.state.types[type].maxAlive ?? Number.POSITIVE_INFINITY) - this.#alive[type];
  }

  #drawType(): number | undefined {
    const { types, streams } = this.state;
    const { tiers } = this.phase;
    let open = [...types.keys()].filter((type) => types[type].weight > 0 && this.#roomFor(type) > 0);
    if (tiers) {
      const isOpen = (tier: string): boolean => open.some((type) => types[type].tier === tier);
      const drawn = pickWeighted(streams.waves, Object.keys(tiers).filter(isOpen), (tier) => tiers[tier]);
      open = open.filter((type) => drawn !== undefined && types[type].tier === drawn);
    }
    return pickWeighted(streams.waves, open, (type) => types[type].weight);
  }
}

function spawnPicks(state: WorldState, phase: WavePhase): void {
  const picks = new Picks(state, phase);
  for (const player of state.playerIndex.inPlay) {
    for (let left = countWithin(state.streams.waves, phase.count); left > 0; left--) {
      picks.add(player, Number.POSITIVE_INFINITY);
    }
  }
  spawnBatch(state, picks.births);
}

/** Tops the crowd up to the phase's `minimum`, evicting nobody. */
function refill(state: WorldState, phase: WavePhase): void {
  const wanted = Math.min(phase.minimum - state.census.transients, freeRoom(state));
  if (wanted <= 0) return;
  const picks = new Picks(state, phase);
  while (picks.births.length < wanted && picks.add(anyPlayer(state), wanted - picks.births.length));
  spawnBatch(state, picks.births);
}
