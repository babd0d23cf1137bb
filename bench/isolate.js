// Runs each measurement in a process of its own, so that none inherits another's heap or compiled code.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/** @typedef {typeof import('./measurements.js')} Measurements */

/**
 * Calls a function of `measurements.js` in a fresh process, and returns its result.
 * @template {keyof Measurements} Name
 * @param {string} bench The URL of this folder, or of its copy for another build.
 * @param {Name} name
 * @param {Parameters<Measurements[Name]>} args
 * @returns {Promise<Awaited<ReturnType<Measurements[Name]>>>}
 */
export async function isolated(bench, name, ...args) {
  const execArgv = [...process.execArgv, '--expose-gc', '--max-old-space-size=4096'];
  const file = fileURLToPath(new URL('isolate.js', bench));
  const child = fork(file, [name, JSON.stringify(args)], { execArgv, serialization: 'advanced' });
  /** @type {unknown} */
  let result;
  child.on('message', (message) => {
    result = message;
  });
  await once(child, 'close');
  const { exitCode: code, signalCode: signal } = child;
  if (code !== 0) throw new Error(`The measurement "${name}" ended with ${signal ?? `exit code ${code}`}.`);
  return /** @type {Awaited<ReturnType<Measurements[Name]>>} */ (result);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const name = /** @type {keyof Measurements} */ (process.argv[2]);
  const measurements = await import('./measurements.js');
  process.send?.(await Reflect.apply(measurements[name], undefined, JSON.parse(process.argv[3])));
}
