import { type Stats, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isModule } from '../files/module-name.js';
import type { Pack } from '../index.js';
import { messageOf } from '../server/errors.js';
import type { Logger, Zone } from '../server/index.js';
import { FIRST_SERVED_ENEMY_ID } from '../wire/ids.js';
import { loadNamed } from './arguments.js';

/** An edit is loaded once its files have stayed the same for this long, so that a half-written file is not read. */
const POLL_MS = 200;

/** Changes whenever the file does, or another takes its place. */
function stampOf(stats: Stats | undefined): string {
  return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

function stampNow(file: string): string {
  try {
    return stampOf(statSync(file));
  } catch {
    return '';
  }
}

/**
 * Follows the files behind a PACK argument, with all that it includes and their tilesets, templates and levels.
 * It polls by path: unlike the system's events, that survives saving by
 * rename, swapped symbolic links and folders mounted into a container.
 */
export class PackWatcher {
  readonly #name: string;
  /** Every file that the pack depends on, with the stamp that it had just before it was last read. */
  #stamps = new Map<string, string>();
  #loads = 0;
  /** What the last load used and left out. */
  notes: readonly string[] = [];

  constructor(name: string) {
    this.#name = name;
  }

  async load(): Promise<Pack> {
    this.#stamps = await this.#look([this.#name, join(this.#name, 'pack.yaml')]);
    if (this.#loads++ === 0 || !isModule(this.#name)) {
      const { InputReader } = await import('../files/input.js');
      const reader = new InputReader((file) => this.#stamps.has(file) || this.#stamps.set(file, stampNow(file)));
      this.notes = reader.notes;
      return (await loadNamed(this.#name, reader)).pack;
    }
    return (await import('../files/pack-module.js')).importPack(this.#name, this.#loads);
  }

  /** Reloads the pack into `zone` after each edit, until `signal` aborts. */
  async follow(zone: Zone, logger: Logger, signal: AbortSignal): Promise<void> {
    const fields = { zone: zone.pack.name, pack: this.#name };
    if (![...this.#stamps.values()].some(Boolean)) {
      logger.warn(fields, 'a built-in pack has no file to watch');
      return;
    }
    const noted = () => ({ ...fields, ...(this.notes.length > 0 && { notes: this.notes }) });
    let before = this.#stamps;
    while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
      const now = await this.#look([...this.#stamps.keys()]);
      const isAs = (earlier: Map<string, string>) => [...now].every(([file, stamp]) => earlier.get(file) === stamp);
      const edited = isAs(before) && !isAs(this.#stamps);
      before = now;
      if (!edited) continue;
      try {
        const pack = await this.load();
        if (signal.aborted) return;
        checkSameZone(zone.pack, pack);
        zone.reload(pack);
        logger.info(noted(), 'applied the edited pack');
      } catch (error) {
        logger.error({ ...noted(), cause: messageOf(error) }, 'kept the old pack');
      }
    }
  }

  async #look(files: string[]): Promise<Map<string, string>> {
    return new Map(
      await Promise.all(files.map(async (file) => [file, stampOf(await stat(file).catch(() => undefined))] as const)),
    );
  }
}

/**
 * Refuses an edit that changes the pack's name or first id. Clients and the database identify a zone by its name, and
 * tell characters from enemies by the first id.
 */
function checkSameZone(running: Pack, edited: Pack): void {
  if (edited.name !== running.name) throw new Error(`renaming "${running.name}" to "${edited.name}" needs a restart`);
  if ((edited.firstId || FIRST_SERVED_ENEMY_ID) !== running.firstId)
    throw new Error('changing firstId needs a restart');
}
