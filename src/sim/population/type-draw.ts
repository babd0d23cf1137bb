import { indexOfType } from '../bodies/enemy.js';
import type { WorldState } from '../bodies/world-state.js';
import type { WavePhase } from '../pack/tables.js';
import { pickWeighted } from '../state/random.js';

interface Tier {
  odds: number;
  /** Indices of its types that may still come. */
  types: number[];
}

/** Draws the types of one batch: a tier by its odds, then a type in it by its weight, but none that is at `maxAlive`. */
export class TypeDraw {
  readonly #alive: Int32Array;
  readonly #odds: WavePhase['tiers'];
  readonly #weightOf: (type: number) => number;
  /** With no `tiers`, one that holds every type. */
  readonly #tiers = new Map<string | undefined, Tier>();

  constructor(
    private readonly state: WorldState,
    { tiers: odds, roster }: WavePhase,
  ) {
    this.#odds = odds;
    this.#weightOf = (type) => (roster ? (roster[state.types[type].id] ?? 0) : state.types[type].weight);
    this.#alive = state.census.byType.slice();
    for (const { births } of state.values.arrivals)
      for (const { type } of births) this.#alive[indexOfType(state, type)]++;
    if (!odds) this.#tiers.set(undefined, { odds: 1, types: [] });
    else for (const name of Object.keys(odds)) this.#tiers.set(name, { odds: odds[name], types: [] });
    for (let type = 0; type < state.types.length; type++) {
      if (this.#weightOf(type) > 0 && this.roomFor(type) > 0) this.#tierOf(type)?.types.push(type);
    }
  }

  /** `undefined` if no type may come. */
  next(): number | undefined {
    const { streams } = this.state;
    const tier = this.#odds
      ? pickWeighted(streams.waves, [...this.#tiers.values()], (open) => (open.types.length > 0 ? open.odds : 0))
      : this.#tiers.get(undefined);
    return pickWeighted(streams.waves, tier?.types ?? [], this.#weightOf);
  }

  /** True if `next` could draw this type. */
  offers(type: number): boolean {
    const tier = this.#tierOf(type);
    return !!tier && tier.odds > 0 && tier.types.includes(type);
  }

  /** How many more of a type may come. */
  roomFor(type: number): number {
    return (this.state.types[type].maxAlive ?? Number.POSITIVE_INFINITY) - this.#alive[type];
  }

  /** Counts arrivals of a type that was drawn. */
  count(type: number, arrivals: number): void {
    this.#alive[type] += arrivals;
    if (this.roomFor(type) > 0) return;
    const tier = this.#tierOf(type) as Tier;
    tier.types = tier.types.filter((other) => other !== type);
  }

  #tierOf(type: number): Tier | undefined {
    return this.#tiers.get(this.#odds && this.state.types[type].tier);
  }
}
