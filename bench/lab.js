// npm run bench -- lab: what the lab adds to the steps that it plays, and what a second thread gains.
import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { createWorld } from 'mobwright';
import { bots, simulate } from 'mobwright/lab';
import { arena } from 'mobwright/packs';
import { median, ratioOf, time } from './timing.js';

/** @import { Command } from 'mobwright' */
/** @import { Bot } from 'mobwright/lab' */

const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const RUNS = 40;
const [only] = process.argv.slice(2);

/**
 * @param {string} name
 * @param {number} ratio
 * @param {string} detail
 * @param {string} wanted
 * @param {boolean} holds
 */
function report(name, ratio, detail, wanted, holds) {
  console.log(`${name}: ${ratio.toFixed(2)}× (${detail}); wanted ${wanted}`);
  if (!holds) process.exitCode = 1;
}

/**
 * The same world as the bot's run, from its commands alone: nothing thinks, and nothing is counted.
 * @param {keyof typeof bots} name
 */
function bareSteps(name) {
  /** @type {Command[]} */
  const commands = [];
  /** @type {Bot} */
  const bot = (world, player, seed) => {
    world.onCommand((command) => commands.push(command));
    return bots[name](world, player, seed);
  };
  const { hash } = simulate(arena, { bot });
  return () => {
    const world = createWorld(arena);
    world.addPlayer({ id: 1, ...arena.player.start });
    for (const { call, args } of commands) {
      if (call === 'step') {
        world.step();
        world.drainEvents();
      } else if (call === 'movePlayer') world.movePlayer(args[0], args[1], args[2]);
      else Reflect.apply(Reflect.get(world, call), world, args);
    }
    if (world.hash() !== hash) throw new Error('The bare steps played another game.');
  };
}

/** @param {keyof typeof bots} bot */
function overhead(bot) {
  const actions = [() => simulate(arena, { bot }), bareSteps(bot)];
  const turns = Array.from({ length: 8 }, () => actions.map(time)).slice(1);
  const [lab, bare] = [0, 1].map((side) => turns.map((turn) => turn[side]));
  const ratio = ratioOf(lab, bare);
  const detail = `${median(lab).toFixed(0)} against ${median(bare).toFixed(0)} ms`;
  report(`Ten minutes of arena with ${bot}, against its bare steps`, ratio, detail, '1.5× at most', ratio <= 1.5);
}

/** The whole command by the wall clock, so starting the threads and warming them up both count. */
function scaling() {
  /** @param {number} workers */
  const seconds = (workers) => {
    const start = performance.now();
    execFileSync(process.execPath, [MAIN, ...`simulate arena --runs ${RUNS} --workers ${workers}`.split(' ')]);
    return (performance.now() - start) / 1000;
  };
  const turns = Array.from({ length: 3 }, () => [1, 2].map(seconds));
  const [one, two] = [0, 1].map((side) => turns.map((turn) => turn[side]));
  const ratio = ratioOf(one, two);
  const detail = `${RUNS} runs in ${median(two).toFixed(1)} against ${median(one).toFixed(1)} s, on ${availableParallelism()} cores`;
  report('Runs a second with two workers, against one', ratio, detail, '1.6× at least', ratio >= 1.6);
}

if (only !== 'workers') for (const bot of /** @type {const} */ (['kite', 'flee', 'explore'])) overhead(bot);
if (only !== 'steps') scaling();
