import { ArgumentError } from '../api/errors.js';
import { slowFactor, statusUntil } from '../combat/statuses.js';
import { checkCoordinate } from '../commands/checks.js';
import type { AbilityName } from '../pack/abilities.js';
import type { Behavior, Memory, SteeredEnemy, SteeringContext } from '../pack/behavior.js';
import { isMemoryValue, MEMORY_VALUES } from '../pack/plain-data.js';
import { keyOf } from '../population/keys.js';
import { engagedBy, goalOf, stateOf } from '../read/views.js';
import { runCallback } from '../state/callback.js';
import { damageOf, heightOf, isReturning, speedOf, targetOf, typeOf, xOf, xpOf, yOf } from '../state/enemy.js';
import { random } from '../state/random.js';
import type { WorldState } from '../state/world-state.js';
import { kitOf } from './abilities/kit.js';
import { drift } from './steering.js';

/** What a custom behaviour sees of the enemy in `row`, and of the step. One serves a whole world. */
class Lens {
  row = 0;
  #steering = false;
  readonly self: SteeredEnemy;
  readonly context: SteeringContext;

  constructor(private readonly state: WorldState) {
    const { enemies } = state;
    const type = (): ReturnType<typeof typeOf> => typeOf(state, this.row);
    this.self = liveView<SteeredEnemy>({
      id: () => enemies.id[this.row],
      type: () => type().id,
      x: () => xOf(state, this.row),
      y: () => yOf(state, this.row),
      z: () => heightOf(state, this.row),
      hp: () => enemies.hp[this.row],
      maxHp: () => enemies.maxHp[this.row],
      speed: () => speedOf(state, this.row),
      damage: () => damageOf(state, this.row),
      radius: () => type().radius,
      xp: () => xpOf(state, this.row),
      state: () => stateOf(state, this.row),
      target: () => targetOf(state, this.row)?.id,
      engagedBy: () => engagedBy(state, this.row),
      goal: () => goalOf(state, this.row),
      key: () => keyOf(state, this.row),
      phase: () => enemies.phase[this.row],
      home: () => ({ x: enemies.homeX[this.row], y: enemies.homeY[this.row] }),
      data: () => type().data,
      memory: () => enemies.memory[this.row] as Memory,
    });
    const draw = (): number => {
      this.#checkSteering('random');
      return random(state.streams.movement);
    };
    this.context = liveView<SteeringContext>({
      dt: () => state.dt,
      target: () => {
        const player = targetOf(state, this.row);
        return player && { id: player.id, x: player.x, y: player.y };
      },
      random: () => draw,
      move: () => this.#move,
      use: () => this.#use,
    });
  }

  readonly run = (behavior: Behavior): void => {
    this.#steering = true;
    try {
      behavior.steer(this.self, this.context);
    } finally {
      this.#steering = false;
      this.#checkMemory(behavior);
    }
  };

  readonly #move = (vx: number, vy: number): void => {
    this.#checkSteering('move');
    const pace = slowFactor(this.state, this.row);
    drift(this.state, this.row, checkCoordinate(vx, 'move: vx') * pace, checkCoordinate(vy, 'move: vy') * pace);
  };

  readonly #use = (ability: AbilityName): void => {
    this.#checkSteering('use');
    const { state, row } = this;
    if (!kitOf(state, row).some(({ name }) => name === ability && name !== ('melee' as string))) {
      throw new ArgumentError(`use: type "${typeOf(state, row).id}" has no ability "${ability}"`);
    }
    state.requested.set(row, [...(state.requested.get(row) ?? []), ability]);
  };

  /** A context kept for later, as after an `await`, would change the world behind every recorder's back. */
  #checkSteering(call: string): void {
    if (!this.#steering) throw new ArgumentError(`${call}: it may be called only while steer runs`);
  }

  /** What could not be saved is put back. */
  #checkMemory({ name, memory: initial }: Behavior): void {
    const { memory } = this.self;
    let spoiled: string | undefined;
    for (const field in memory) {
      if (isMemoryValue(memory[field])) continue;
      spoiled = `behaviour "${name}": memory.${field} must be ${MEMORY_VALUES}, not ${String(memory[field])}`;
      memory[field] = initial[field] ?? null;
    }
    if (spoiled) throw new ArgumentError(spoiled);
  }
}

function liveView<View>(readers: { [Name in keyof View]: () => View[Name] }): View {
  const getters = Object.entries(readers).map(([name, get]) => [name, { get, enumerable: true }]);
  return Object.defineProperties({}, Object.fromEntries(getters)) as View;
}

const lenses = new WeakMap<WorldState, Lens>();

/** Asks the type's own behaviour for this step's velocity and abilities. */
export function steerByBehavior(state: WorldState, row: number): void {
  if (statusUntil(state, row, 'stun') > 0 || isReturning(state, row)) return;
  const lens = lenses.get(state) ?? new Lens(state);
  lenses.set(state, lens);
  lens.row = row;
  drift(state, row, 0, 0);
  runCallback(state, lens.run, typeOf(state, row).steering as Behavior);
}
