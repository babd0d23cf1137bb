import { appendFileSync, closeSync, existsSync, openSync, readSync, renameSync, statSync } from 'node:fs';
import { format, parse } from 'node:path';
import { MAGIC } from '../lab/recording/container.js';
import { record } from '../lab/recording/index.js';
import { messageOf, ServerError } from '../server/errors.js';
import type { Logger, Zone } from '../server/index.js';

/** `play.mwrec` and `meadow` give `play.meadow.mwrec`. */
function tagged(file: string, tag: string): string {
  const { dir, name, ext } = parse(file);
  return format({ dir, name: `${name}.${tag}`, ext });
}

function insistOnRecording(file: string): void {
  if (!existsSync(file)) return;
  if (!statSync(file).isFile()) throw new Error(`${file} is not a file`);
  const descriptor = openSync(file, 'r');
  const head = Buffer.alloc(MAGIC.length);
  const length = readSync(descriptor, head);
  closeSync(descriptor);
  if (!MAGIC.startsWith(head.toString('latin1', 0, length))) {
    throw new Error(`${file} exists and is not a recording, so it was left alone`);
  }
}

/**
 * Records a zone into two files in rotation, so that the disk never fills and a restart keeps the recording of the
 * crash before it.
 */
function recordZone(zone: Zone, file: string, logger: Logger): () => void {
  const previous = tagged(file, 'previous');
  for (const path of [file, previous]) insistOnRecording(path);
  const recorder = record(zone.world, {
    write(bytes, fresh) {
      if (fresh && existsSync(file)) renameSync(file, previous);
      appendFileSync(file, bytes);
    },
    onError: (error) => logger.error({ zone: zone.pack.name, file, cause: messageOf(error) }, 'stopped recording'),
  });
  logger.info({ zone: zone.pack.name, file }, 'recording');
  return () => recorder.stop();
}

/** Records each zone until the process ends: to `file`, or with several zones to a file each, named after it. */
export function recordZones(zones: ReadonlyMap<string, Zone>, file: string, logger: Logger): void {
  try {
    for (const [name, zone] of zones) {
      // Dots are escaped too, so that one zone's file name cannot equal that of another zone's previous recording.
      const tag = name.replace(/[^\p{L}\p{N}_-]/gu, (sign) => `%${sign.codePointAt(0)?.toString(16)}`);
      process.on('exit', recordZone(zone, zones.size > 1 ? tagged(file, tag) : file, logger));
    }
  } catch (error) {
    throw new ServerError('options', `--record ${file}: ${messageOf(error)}.`);
  }
}
