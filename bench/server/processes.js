import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

/** @typedef {Record<string, (...values: never[]) => unknown>} Calls */

/** The cores that this process may use, where `taskset` (Linux) can hold a process to one. */
function allowedCores() {
  const list = spawnSync('taskset', ['-cp', `${process.pid}`], { encoding: 'utf8' }).stdout?.split(':')[1];
  return (list?.split(',') ?? []).flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  });
}

const cores = allowedCores();
export const pinned = cores.length > 1;

/**
 * A process that answers calls.
 * @template {Calls} Own
 * @typedef {object} Child
 * @property {<Name extends keyof Own & string>(call: Name, ...values: Parameters<Own[Name]>) => Promise<Awaited<ReturnType<Own[Name]>>>} ask
 * @property {() => Promise<void>} end
 */

/**
 * Runs a file that calls `answer`: the server on the first core, with its garbage collector, and clients on the rest.
 * @template {Calls} Own
 * @param {string} file
 * @param {'server' | 'clients'} role
 * @returns {Child<Own>}
 */
export function launch(file, role) {
  const node = [process.execPath, ...process.execArgv, fileURLToPath(new URL(file, import.meta.url))];
  const own = role === 'server' ? cores.slice(0, 1) : cores.slice(1);
  const [command, ...args] = pinned ? ['taskset', '-c', own.join(','), ...node] : node;
  const child = spawn(command, args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  const exited = once(child, 'exit');
  return {
    async ask(call, ...values) {
      child.send({ call, values });
      const died = exited.then(() => Promise.reject(new Error(`${file} ended during ${call}`)));
      // The type of the result is the one that `Child` gives for this call.
      const [{ result }] = /** @type {{ result: never }[]} */ (await Promise.race([once(child, 'message'), died]));
      return result;
    },
    async end() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}

/**
 * Serves `launch`'s calls, and ends with the process that launched it, after the call named `close` if there is one.
 * @param {Calls} calls
 */
export function answer(calls) {
  process.on('message', async (/** @type {{ call: string, values: never[] }} */ { call, values }) => {
    const result = await calls[call](...values);
    if (process.connected) process.send?.({ result });
  });
  // Ctrl+C reaches every process. This one waits for its launcher to go, and then tidies up.
  process.on('SIGINT', () => {});
  process.on('disconnect', async () => {
    await calls.close?.();
    process.exit();
  });
}

let slowness = 1;

/**
 * Makes this process's clock, and the timers that the game and the benchmark set, run `factor` times slower.
 * @param {number} factor
 */
export function slowDown(factor) {
  const [real, { setTimeout: later }, { setTimeout: sleep }] = [performance.now.bind(performance), globalThis, timers];
  const from = real();
  slowness *= factor;
  performance.now = () => from + (real() - from) / factor;
  /** @type {(call: (...values: unknown[]) => void, ms: number, ...values: unknown[]) => NodeJS.Timeout} */
  const slowTimeout = (call, ms, ...values) => later(call, ms * factor, ...values);
  Object.assign(globalThis, { setTimeout: slowTimeout });
  timers.setTimeout = (ms = 1, ...values) => sleep(ms * factor, ...values);
  syncBuiltinESMExports();
}

/** Starts a stopwatch. Its `load` is the share of a core in use, and its `seconds` are the game's. */
export function stopwatch() {
  const [began, cpuBefore] = [performance.now(), cpuSeconds()];
  return () => {
    const [seconds, cpu] = [(performance.now() - began) / 1000, cpuSeconds() - cpuBefore];
    return { seconds, cpu, load: cpu / seconds / slowness };
  };
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
