import { readFileSync } from 'node:fs';
import { cpus, loadavg, totalmem, type } from 'node:os';

/**
 * @param {string} path
 * @returns {{ version: string, dependencies: Record<string, string> }}
 */
const manifest = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));

/**
 * The hardware and the versions, as two sentences.
 * @param {string} [chromiumVersion]
 */
export function describeMachine(chromiumVersion) {
  const processor = cpus()[0]?.model.trim() ?? 'an unknown processor';
  const { dependencies } = manifest('../package.json');
  const versions = [
    `Node ${process.versions.node}`,
    ...(chromiumVersion ? [`Chromium ${chromiumVersion}`] : []),
    `Mobwright ${manifest('../../package.json').version}`,
    ...['bitecs', 'recast-navigation', '@dimforge/rapier2d-simd-compat', 'yuka'].map(
      (name) => `\`${name}\` ${dependencies[name]}`,
    ),
  ];
  const hardware = `${cpus().length} cores of ${processor} (${process.arch}), ${Math.round(totalmem() / 2 ** 30)} GiB and ${type()}`;
  return `${hardware}, with a five-minute load average of ${loadavg()[1].toFixed(1)}. ${versions.join(', ')}.`;
}
