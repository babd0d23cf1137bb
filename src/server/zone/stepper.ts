import { EnemyFlag, type World } from '../../index.js';
import { type GameClock, startClock } from './clock.js';

/** An empty zone falls asleep this many seconds after the last command, if its enemies have settled. */
const IDLE_SECONDS = 1;
/** It falls asleep after this many even if they have not, as when two factions are at war. */
const UNSETTLED_SECONDS = 30;
/** How often a sleeping zone that holds transients catches up, so that their lifetimes end on time. */
const TRANSIENTS_NAP_SECONDS = 1;
/** Far below the longest delay that `setTimeout` takes. */
const LONGEST_NAP_SECONDS = 3600;

const BUSY = EnemyFlag.fighting | EnemyFlag.returning | EnemyFlag.fleeing | EnemyFlag.burning;

/** True if no enemy is fighting, running home or waiting to heal, any of which a sleep would freeze half done. */
function hasSettled(world: World): boolean {
  const { count, flags, hp, maxHp, type } = world.columns;
  for (let at = 0; at < count; at++) {
    const healing = hp[at] < maxHp[at] && flags[at] & EnemyFlag.resident && world.pack.types[type[at]].heals;
    if (healing || flags[at] & BUSY) return false;
  }
  return true;
}

/** Seconds until something in a sleeping world is due, or infinity. */
function nextDeadline(world: World): number {
  let seconds = world.pool.used > 0 ? TRANSIENTS_NAP_SECONDS : Number.POSITIVE_INFINITY;
  const living = new Set(world.ids());
  for (const { id } of world.residents()) {
    if (!living.has(id)) seconds = Math.min(seconds, world.explain(id).timers.respawn);
  }
  return seconds;
}

interface Runner {
  /** Runs the steps that fit in that many seconds. */
  advance(seconds: number): void;
  /** Takes what the game's code throws while time is skipped. */
  onError(error: unknown): void;
}

/**
 * Keeps a world's time in step with real time. If `sleeps` is set, a world with no player stops stepping. Its time is
 * then skipped forward at each deadline and before any command, so that nothing comes early or late.
 */
export class Stepper {
  sleeps = false;
  readonly #world: World;
  readonly #clock: GameClock;
  readonly #runner: Runner;
  readonly #listeners: ((stepping: boolean) => void)[] = [];
  #stopClock: (() => void) | undefined;
  /** While it sleeps: the moment, by `performance.now()`, that the world's time has reached. */
  #sleptUntil: number | undefined;
  #nap: NodeJS.Timeout | undefined;
  #skipping = false;
  /** On the zone's clock: when a command was last given, and when to consider sleeping next. */
  #activeAt = 0;
  #nextLookAt = IDLE_SECONDS;

  constructor(world: World, clock: GameClock, runner: Runner) {
    this.#world = world;
    this.#clock = clock;
    this.#runner = runner;
    world.beforeCommand(() => this.wake());
    world.onCommand(({ call }) => {
      if (call !== 'step' && call !== 'skip') this.#activeAt = clock.seconds;
    });
  }

  get asleep(): boolean {
    return this.#sleptUntil !== undefined;
  }

  /** Calls `listener` at once, and then whenever the steps start or stop. */
  follow(listener: (stepping: boolean) => void): void {
    this.#listeners.push(listener);
    listener(this.#stopClock !== undefined);
  }

  /** Starts stepping from now. Paused time is not caught up, because that would make respawns come early. */
  resume(): void {
    this.pause();
    this.#activeAt = this.#clock.seconds;
    this.#stopClock = startClock(this.#world, (seconds) => {
      this.#runner.advance(seconds);
      if (this.sleeps && this.#stopClock && this.#clock.reached(this.#nextLookAt)) this.#sleepIfIdle();
    });
    for (const listener of this.#listeners) listener(true);
  }

  /** Lets no time pass until `resume`. Commands still work. */
  pause(): void {
    if (this.asleep) this.#catchUp();
    this.#sleptUntil = undefined;
    clearTimeout(this.#nap);
    if (!this.#stopClock) return;
    this.#stopClock();
    this.#stopClock = undefined;
    for (const listener of this.#listeners) listener(false);
  }

  /** Brings a sleeping world up to the present, and has it step again. */
  wake(): void {
    if (this.asleep && !this.#skipping) this.resume();
  }

  #sleepIfIdle(): void {
    this.#nextLookAt = this.#clock.after(IDLE_SECONDS);
    const idle = (seconds: number): boolean => this.#clock.reached(this.#activeAt + seconds);
    if (!idle(IDLE_SECONDS) || this.#world.players().length > 0) return;
    if (!idle(UNSETTLED_SECONDS) && !hasSettled(this.#world)) return;
    this.pause();
    this.#sleptUntil = performance.now();
    this.#planNap();
  }

  #planNap(): void {
    const seconds = nextDeadline(this.#world);
    if (seconds === Number.POSITIVE_INFINITY) return;
    const endNap = (): void => {
      this.#catchUp();
      if (this.asleep) this.#planNap();
    };
    this.#nap = setTimeout(endNap, Math.ceil(1000 * Math.min(seconds, LONGEST_NAP_SECONDS)));
  }

  #catchUp(): void {
    if (this.#skipping) return;
    const now = performance.now();
    const seconds = (now - (this.#sleptUntil as number)) / 1000;
    this.#sleptUntil = now;
    this.#skipping = true;
    try {
      this.#world.skip(seconds);
    } catch (error) {
      this.#runner.onError(error);
    }
    this.#skipping = false;
  }
}
