import { createWorld, type Pack, type System, type World, type WorldEvent } from '../index.js';
import { checkKeys } from '../sim/api/checks.js';
import type { AsyncBot, Bot } from './bots/bot.js';
import { type BotName, botNamed, defaultBot } from './bots/index.js';
import { length, walk } from './bots/steering.js';
import type { DetailedRun, Run } from './run/results.js';
import { RunTracker } from './run/run-tracker.js';

const PLAYER = 1;

/** How `simulate` plays its one run. */
export interface RunOptions {
  /** Seconds of game time. Default: 600. */
  duration?: number;
  /** Default: 0. */
  seed?: number;
  /** Default: `kite` for a pack with waves, else `farm`. */
  bot?: BotName | Bot;
  /** The distance within which an enemy counts as near the bot. Default: the player's `attackRange`. */
  near?: number;
  /** The game's own rules, from `defineSystem`. */
  systems?: readonly System[];
}

export const RUN_KEYS: readonly (keyof RunOptions)[] = ['duration', 'seed', 'bot', 'near', 'systems'];

type AnyRunOptions = Omit<RunOptions, 'bot'> & { bot?: BotName | Bot | AsyncBot };

/** The options of a run, checked and with their defaults. */
export function readRunOptions(pack: Pack, options: AnyRunOptions): Required<AnyRunOptions> & { bot: Bot | AsyncBot } {
  const { duration = 600, seed = 0, bot = defaultBot(pack), near = pack.player.attackRange, systems = [] } = options;
  if (!Number.isFinite(duration) || duration < 0) {
    throw new RangeError(`duration must be a number of seconds, 0 or more, not ${duration}.`);
  }
  if (!Number.isFinite(near) || near < 0) throw new RangeError(`near must be a distance, 0 or more, not ${near}.`);
  return { duration, seed, near, systems, bot: typeof bot === 'function' ? bot : botNamed(bot) };
}

/** A game moves its players when an effect pushes them. Here the lab is the game, and does so at once. */
function push(world: World, { player, dx, dy }: WorldEvent<string, 'pushed'>): void {
  const me = world.player(player);
  if (me) walk(world, me, { x: dx, y: dy }, length({ x: dx, y: dy }));
}

/**
 * Wraps `world.drainEvents` so that both the tracker and the bot get every event. A bot may drain events as its game
 * does, to level up or to pick up gems. Returns the function that passes new events to the tracker.
 */
function shareEvents(world: World, tracker: RunTracker): () => void {
  const drain = world.drainEvents.bind(world);
  let unread: WorldEvent[] = [];
  let wanted = false;
  const collect = (): void => {
    const events = drain();
    tracker.count(events);
    for (const event of events) if (event.kind === 'pushed') push(world, event);
    // Most bots never drain events, so until this one does, keep only the latest batch.
    if (wanted) for (const event of events) unread.push(event);
    else unread = events;
  };
  world.drainEvents = () => {
    wanted = true;
    collect();
    return unread.splice(0);
  };
  return collect;
}

const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';

/** A run as a generator. It yields each promise that its bot returns, and is resumed with that promise's value. */
type Playing = Generator<PromiseLike<unknown>, DetailedRun, unknown>;

function* play(pack: Pack, options: AnyRunOptions): Playing {
  const { duration, seed, bot, near, systems } = readRunOptions(pack, options);
  const world = createWorld(pack, { seed, systems });
  world.addPlayer({ id: PLAYER, ...pack.player.start });
  const tracker = new RunTracker(world, PLAYER, duration, near);
  const collect = shareEvents(world, tracker);
  const made = bot(world, PLAYER, seed);
  const takeTurn = isPromise(made) ? yield made : made;
  if (typeof takeTurn !== 'function')
    throw new TypeError('A bot must return its turn: (world, player) => (dt) => { … }');
  collect();
  tracker.sample();

  let revivals = 0;
  for (let tick = 0, steps = Math.round(duration * pack.tickRate); tick < steps; tick++) {
    if (revivals < tracker.deaths) world.revivePlayer(PLAYER);
    revivals = tracker.deaths;
    const turn: unknown = takeTurn(1 / pack.tickRate);
    if (isPromise(turn)) yield turn;
    if (world.tick !== tick) throw new RangeError('A bot must leave the stepping of the world to the lab.');
    world.step();
    collect();
    tracker.sample();
  }
  return tracker.finish(seed);
}

async function playToEnd(playing: Playing, waitingFor: PromiseLike<unknown>): Promise<DetailedRun> {
  let next = playing.next(await waitingFor);
  while (!next.done) next = playing.next(await next.value);
  return next.value;
}

/** Like `simulate`, but with the detail that a study needs. It returns a promise only if the bot has returned one. */
export function playRun(pack: Pack, options: AnyRunOptions): DetailedRun | Promise<DetailedRun> {
  const playing = play(pack, options);
  const first = playing.next();
  return first.done ? first.value : playToEnd(playing, first.value);
}

export function withoutDetail(run: DetailedRun): Run {
  const {
    timeline,
    types,
    damageByCause,
    damageBySkill,
    dealtBySkill,
    timeToKill,
    poolFullAt,
    deathPlaces,
    ...totals
  } = run;
  return totals;
}

/** With an async bot, `await` the result: it is a promise once the bot has returned one. */
export function simulate(pack: Pack, options: Omit<RunOptions, 'bot'> & { bot: AsyncBot }): Run | Promise<Run>;
/** Lets a bot play a pack, headless and as fast as it will go. When it dies it is revived on the spot. */
export function simulate(pack: Pack, options?: RunOptions): Run;
export function simulate(pack: Pack, options: AnyRunOptions = {}): Run | Promise<Run> {
  const run = playRun(pack, checkKeys(options, RUN_KEYS, 'simulate: options'));
  return isPromise(run) ? run.then(withoutDetail) : withoutDetail(run);
}
