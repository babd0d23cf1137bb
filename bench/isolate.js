// Runs each measurement in a process of its own, so that none inherits another's heap or compiled code.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const THIS_FILE = fileURLToPath(import.meta.url);

/** Calls the function `name` of `measurements.js` in a fresh process, and returns its result. */
export async function isolated(name, ...args) {
  const execArgv = [...process.execArgv, '--expose-gc', '--max-old-space-size=4096'];
  const child = fork(THIS_FILE, [name, JSON.stringify(args)], { execArgv, serialization: 'advanced' });
  let result;
  child.on('message', (message) => {
    result = message;
  });
  const [code, signal] = await once(child, 'close');
  if (code !== 0) throw new Error(`The measurement "${name}" ended with ${signal ?? `exit code ${code}`}.`);
  return result;
}

if (process.argv[1] === THIS_FILE) {
  const measurements = await import('./measurements.js');
  process.send(await measurements[process.argv[2]](...JSON.parse(process.argv[3])));
}
