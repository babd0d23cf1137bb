import { execFile, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';

/** Without what `npm run` and Vitest hand down, which would lead back to the checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|config_(local_prefix|loglevel|ignore_scripts))|NODE_(ENV|PATH)|VITEST)/.test(name),
  ),
);
env.PATH = env.PATH.replace(/[^:]*node_modules\/\.bin:/g, '');

export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export const npmInstall = (project: string, ...args: string[]) =>
  run(project, 'npm', 'install', '--prefer-offline', '--engine-strict', '--no-audit', '--no-fund', ...args);

export function emptyProject(folder: string): string {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  return folder;
}

/** A repository with one commit, of the checkout as it stands. Gives its address. */
export async function repositoryAt(folder: string): Promise<string> {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const git = (...args: string[]) => run('.', 'git', ...identity, `--git-dir=${folder}`, '--work-tree=.', ...args);
  await run('.', 'git', 'init', '--quiet', '--bare', folder);
  await git('add', '--all');
  await git('commit', '--quiet', '--message', 'Everything');
  return `git+file://${folder}`;
}

/** A hash of each file of the installed package, by its path. */
export function installedFiles(project: string): Record<string, string> {
  const root = join(project, 'node_modules/mobwright');
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' });
  const own = paths.filter((path) => !path.startsWith('node_modules') && statSync(join(root, path)).isFile());
  const hashOf = (path: string) => {
    const bytes = readFileSync(join(root, path));
    // An incremental build may list the members of an inferred type in another order than a clean one.
    return createHash('sha256').update(path.endsWith('.d.ts') ? bytes.sort() : bytes);
  };
  return Object.fromEntries(own.map((path) => [path, hashOf(path).digest('hex')]));
}

/** Starts `serve` on a free port for one test, and gives its address. */
export async function serve(project: string, program: string, ...args: string[]): Promise<string> {
  const child = spawn(program, [...args, '--port', '0'], { cwd: project, env });
  let errors = '';
  child.stderr.on('data', (text) => {
    errors += text;
  });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  const [first] = await Promise.race([once(child.stdout, 'data'), closed]);
  const url = /^listening on (\S+)/.exec(`${first}`)?.[1];
  if (!url) throw new Error(`The server is not listening: ${errors}`);
  return url;
}
