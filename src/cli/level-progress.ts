import type { InputReader } from '../files/input.js';

/** Shows on standard error how the building of a navigation mesh goes: as a bar on a terminal, and else as one line. */
export async function levelProgress(printable: (text: string) => string): Promise<InputReader['onProgress']> {
  const progress = process.stderr.isTTY ? await import('cli-progress') : undefined;
  const options = {
    format: '{bar} {value} of {total} tiles',
    stream: process.stderr,
    clearOnComplete: true,
    linewrap: true,
  };
  const bar = progress && new progress.SingleBar(options, progress.Presets.shades_classic);
  return (done, total, file) => {
    if (done === 0) {
      console.error(printable(`${file}: building its navigation mesh`));
      bar?.start(total, 0);
    }
    if (done < total) bar?.update(done);
    else bar?.stop();
  };
}
