import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { tempFolder, until } from '../server/harness.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

function start(args, cwd, stderr = 'pipe') {
  const child = spawn(process.execPath, [MAIN, ...args], { cwd, stdio: ['pipe', 'pipe', stderr] });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream]?.setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  const stop = (signal) => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => void (await stop('SIGKILL')));
  return { output, ended, stop };
}

/** Runs the real command to its end. */
export function mobwright(args, cwd = tempFolder()) {
  return start(args, cwd).ended;
}

/** Runs `mobwright serve` on a free port, until it listens. */
export async function serveCommand(args, cwd = tempFolder(), stderr = 'pipe') {
  const { output, stop } = start(['serve', '--port', '0', ...args], cwd, stderr);
  const url = await until(() => {
    const found = /^listening on (\S+)\n/.exec(output.stdout);
    if (!found) throw new Error(`The server is not listening: ${output.stderr}`);
    return found[1];
  }, 100_000);
  return { url, stop, output };
}

/** Runs `mobwright design` on a free port, until it has printed its address. */
export async function designCommand(args, cwd = tempFolder()) {
  const { output } = start(['design', '--port', '0', ...args], cwd);
  return { url: await until(() => /^designing at (\S+)\n/.exec(output.stdout)[1], 100_000) };
}
