/** The workbench's world. It runs in a worker, and the page draws copies of it. */
import { createWorld, type Pack, type Player, type Point, type World, type WorldEvent } from 'mobwright';
import { copyPack, copyWorld, type DrawnPack, type WorldCopy } from '../local/drawn-world.js';
import { checkCount, checkSize, residentsOf } from '../local/weight.js';
import { Duel, type DuelSetup, duelPack } from './duel.js';
import { Journal, type Story } from './journal.js';
import { manualSkills } from './lanes.js';
import { type Opponent, PlayerControl } from './player-control.js';

export interface Loading {
  /** A valid pack's source, as JSON. */
  source: string;
  /** What the visitor has chosen. The rest is chosen to suit the pack. */
  wanted: Partial<DuelSetup>;
  /** Whether to start again even if the running fight could take the pack. */
  restart: boolean;
}

export interface Loaded {
  setup: DuelSetup;
  pack: DrawnPack;
  source: Pack['source'];
  /** Whether the pack has any spawns or waves of its own. */
  hasCompany: boolean;
  restarted: boolean;
}

export interface Controls {
  /** Game time to play, after so many single `steps`. */
  seconds: number;
  steps?: number;
  opponent: Opponent;
  direction: Point;
  /** Hits the subject for this share of its maximum HP. */
  hit?: number;
  /** Makes this enemy the subject. */
  follow?: number;
  /** Casts the player's manual skill of this index at the subject. */
  cast?: number;
}

export interface Frame {
  world: WorldCopy;
  /** How far to draw between the last two steps. */
  alpha: number;
  events: WorldEvent[];
  story: Story;
}

const PLAYER = 1;
/** Milliseconds that one frame may spend on steps. Beyond it the world slows down. */
const STEP_BUDGET = 40;
/** The most time that `world.advance` accepts in one call. */
const SLICE_SECONDS = 0.25;
/** The page draws every enemy and missile, and animates every event, so it is sent no more than these. */
const MOST = { enemies: 3000, missiles: 20_000, events: 200 };
/** A pack with more types than this is a whole game, whose enemies are best met one at a time. */
const FEW_TYPES = 5;

export class Bench {
  #world!: World;
  #duel!: Duel;
  #journal!: Journal;
  #setup: DuelSetup | undefined;
  #control!: PlayerControl;

  load({ source: json, wanted, restart }: Loading): Loaded {
    const source: Pack['source'] = JSON.parse(json);
    const ids = Object.keys(source.enemies);
    if (ids.length === 0) throw new Error('There is nothing to fight yet: add a type under enemies');
    const hasCompany = source.spawns.length > 0 || source.waves !== undefined;
    const enemy = ids.find((id) => id === wanted.enemy) ?? ids.find((id) => id === this.#setup?.enemy) ?? ids[0];
    const residents = residentsOf(source);
    const company = hasCompany && (wanted.company ?? (ids.length <= FEW_TYPES && residents <= MOST.enemies));
    const { behavior, skills } = source.enemies[enemy];
    // One that can only swing would never touch a bot that keeps away.
    const bot = wanted.bot ?? (behavior === 'melee' && !skills?.length ? 'farm' : 'kite');
    const setup = { enemy, company, bot };
    if (company) checkCount('enemies', residents, MOST.enemies);
    const pack = duelPack(source, setup);
    checkSize(copyPack(pack));
    const restarted = restart || enemy !== this.#setup?.enemy || company !== this.#setup.company;
    if (restarted) this.#start(pack, enemy);
    else this.#world.restore(this.#world.snapshot(), { pack });
    this.#setup = setup;
    this.#control = new PlayerControl(this.#world, PLAYER, bot);
    return { setup, pack: copyPack(pack), source: pack.source, hasCompany, restarted };
  }

  frame(controls: Controls): Frame {
    const world = this.#world;
    const events: WorldEvent[] = [];
    const until = performance.now() + STEP_BUDGET;
    let steps = 0;
    const digest = (): void => {
      const happened = world.drainEvents();
      this.#journal.record(this.#duel.subject, happened);
      for (const event of happened) this.#control.onEvent(event);
      const sent = happened.slice(0, MOST.events - events.length);
      events.push(...sent.map((event) => ('data' in event ? { ...event, data: undefined } : event)));
      checkCount('enemies', world.count, MOST.enemies);
      checkCount('missiles', world.shots.count + world.shockwaves.count + world.areas.count, MOST.missiles);
    };
    const beforeStep = (dt: number): boolean => {
      if (steps++ > 0 && performance.now() > until) return false;
      digest();
      this.#play(dt, controls);
      return true;
    };
    this.#obey(controls);
    for (let left = controls.steps ?? 0; left > 0; left--) {
      digest();
      this.#play(1 / world.pack.tickRate, controls);
      world.step();
    }
    for (let left = controls.seconds; left > 0; left -= SLICE_SECONDS) {
      world.advance(Math.min(left, SLICE_SECONDS), beforeStep);
    }
    digest();
    return {
      world: copyWorld(world),
      alpha: controls.seconds > 0 ? world.alpha : 1,
      events,
      story: this.#journal.story(),
    };
  }

  #start(pack: Pack, enemy: string): void {
    this.#world = createWorld(pack);
    this.#world.addPlayer({ id: PLAYER });
    this.#duel = new Duel(this.#world, PLAYER, enemy);
    this.#journal = new Journal(this.#world, PLAYER);
    this.#duel.keepSubject();
  }

  #obey({ follow, hit, cast = -1 }: Controls): void {
    const world = this.#world;
    this.#duel.subject = follow ?? this.#duel.subject;
    const subject = world.enemy(this.#duel.subject ?? -1);
    if (subject && hit) world.damage(subject.id, subject.maxHp * hit, { by: PLAYER });
    const skill = manualSkills(world, world.player(PLAYER) as Player)[cast];
    if (skill !== undefined) world.cast(PLAYER, skill, subject && { target: subject.id });
  }

  #play(dt: number, { opponent, direction }: Controls): void {
    this.#duel.keepSubject();
    this.#control.beforeStep(dt, opponent, direction);
  }
}
