import { createWorld, type Enemy, EnemyFlag, type Pack, type Range, type Resident, type World } from '../../index.js';
import type { ResidentRecord, StoredSpawn, Term, ZoneRecord } from '../ledger/ledger.js';
import type { LedgerQueue } from '../ledger/ledger-queue.js';
import { sanitizeText } from '../ledger/statements.js';
import { matchSpawns, spawnOfKey, spawnsOf, splitKey } from './moved-spawns.js';

/** A world that is catching up after a stall may respawn a resident this much early by the wall clock. */
const CATCH_UP_MS = 1000;

interface Entry {
  record: ResidentRecord;
  /** True once the record has been applied to a resident of the running world. */
  applied: boolean;
  /** When the resident respawns under the current pack, in epoch milliseconds. */
  dueAt?: number;
}

/** True if the record's respawn time has passed. */
function hasExpired({ respawnAt }: ResidentRecord, now: number): boolean {
  return respawnAt !== undefined && respawnAt <= now;
}

/** Reduces a living enemy to that share of its maximum HP, unless its type heals by itself. */
function wound(world: World, { id, type, hp, maxHp }: Enemy, health: number): void {
  if (hp < maxHp || world.pack.types.find((other) => other.id === type)?.heals) return;
  // Rounded, so that HP which was a whole number when it was saved is a whole number again.
  const amount = maxHp - Number((health * maxHp).toPrecision(12));
  if (amount > 0 && amount < maxHp) world.damage(id, amount, { quiet: true });
}

/**
 * Returns the share of HP left to each wounded resident that does not heal, by key. It scans the world, because burns
 * and quiet hits raise no event.
 */
function lastingWounds(world: World): Map<string, number> {
  const { types } = world.pack;
  const wounds = new Map<string, number>();
  if (types.every(({ heals }) => heals)) return wounds;
  const { count, id, type, hp, maxHp, flags } = world.columns;
  for (let at = 0; at < count; at++) {
    if (hp[at] >= maxHp[at] || !(flags[at] & EnemyFlag.resident) || types[type[at]].heals) continue;
    wounds.set(sanitizeText(world.enemy(id[at])?.key as string), hp[at] / maxHp[at]);
  }
  return wounds;
}

/**
 * The saved deaths and lasting wounds of a zone's residents, for one epoch of the zone. They are kept outside the
 * world, so that a resident keeps its state if it is briefly missing from the pack or gets another key.
 */
export class StoredResidents {
  readonly #term: Term;
  readonly #ledgerQueue: LedgerQueue;
  /** By resident key, after `sanitizeText`. */
  readonly #entries = new Map<string, Entry>();
  #roster: StoredSpawn[] | undefined;

  constructor(zone: string, { epoch, residents, roster }: ZoneRecord, ledgerQueue: LedgerQueue) {
    this.#term = { zone, epoch };
    this.#ledgerQueue = ledgerQueue;
    this.#roster = roster;
    for (const [key, record] of residents) this.#entries.set(key, { record, applied: false });
  }

  /** The `dead` option for a new world of that pack. */
  deadAtStart(pack: Pack): Record<string, number> {
    if (this.#entries.size === 0) return {};
    const trial = createWorld(pack, { kernel: 'js' });
    this.applyTo(trial, 'start');
    const dead = trial.residents().filter(({ id }) => !trial.enemy(id));
    return Object.fromEntries(dead.map(({ id, key }) => [key, trial.explain(id).timers.respawn]));
  }

  /** Applies the records to a new world, or to one that has just been given an edited pack. */
  applyTo(world: World, cause: 'start' | 'edit'): void {
    const now = Date.now();
    for (const [key, entry] of this.#entries) {
      entry.applied = false;
      if (hasExpired(entry.record, now)) this.#entries.delete(key);
    }
    const residents = this.#residentsOf(world);
    // A half-saved pack may have a truncated key. So a live edit may rename a spawn point, while at a start a new key
    // is a new resident.
    this.#followMoves(residents, cause === 'edit');
    this.#applyToEach(world, residents);
  }

  /**
   * Records a death in memory. The database gets it as part of the kill. Returns a function that says whether this is
   * still the last that is known of the resident.
   */
  died(key: string, diedAt: number, respawnAt: number): () => boolean {
    const entry = { record: { diedAt, respawnAt }, applied: true, dueAt: respawnAt };
    this.#entries.set(sanitizeText(key), entry);
    return () => this.#entries.get(sanitizeText(key)) === entry;
  }

  /** Call this when an enemy spawns, which the game may have caused. */
  spawned(world: World, id: number): void {
    const key = this.#entries.size === 0 ? undefined : world.enemy(id)?.key;
    const entry = key === undefined ? undefined : this.#entries.get(sanitizeText(key));
    if (!entry) return;
    // The record is from an earlier run, and the game has only now added its spawn point again.
    if (!entry.applied) this.#applyToEach(world, this.#residentsOf(world));
    // The game has respawned it early, so delete the record, or a restart would make it dead again.
    else if ((entry.dueAt ?? 0) > Date.now() + CATCH_UP_MS) this.#store(sanitizeText(key as string), {});
  }

  /** Stores the wounds that have changed. */
  checkpoint(world: World): void {
    const wounded = lastingWounds(world);
    for (const [key, health] of wounded) {
      if (this.#entries.get(key)?.record.health !== health) this.#store(key, { health });
    }
    for (const [key, { record, applied }] of this.#entries) {
      if (applied && record.health !== undefined && !wounded.has(key)) this.#store(key, {});
    }
  }

  #residentsOf(world: World): Resident[] {
    return world.residents().map((resident) => ({ ...resident, key: sanitizeText(resident.key) }));
  }

  #store(key: string, record: ResidentRecord, applied = true): void {
    if (record.respawnAt === undefined && record.health === undefined) this.#entries.delete(key);
    else this.#entries.set(key, { record, applied });
    this.#ledgerQueue.save({ ...this.#term, kind: 'resident', key, record });
  }

  /**
   * Moves the records of removed spawn points to the added ones that replace them, and saves the new roster (the list
   * of spawn points).
   */
  #followMoves(residents: Resident[], renames: boolean): void {
    const spawns = spawnsOf(residents);
    const recorded = (): Set<string> => new Set([...this.#entries.keys()].map((key) => splitKey(key)[0]));
    const before = recorded();
    // A database from before version 3 has no roster, so the old spawn points are read from the residents' keys.
    const roster = this.#roster ?? [...before].flatMap((key) => spawnOfKey(key) ?? []);
    const known = new Set([...before, ...roster.map(({ key }) => key)]);
    const removed = roster.filter(({ key }) => !spawns.has(key));
    const added = [...spawns.values()].filter(({ key }) => !known.has(key));
    const wanted = removed.filter(({ key }) => before.has(key));
    const matches = matchSpawns(wanted, removed, added, renames);
    for (const [key, { record }] of [...this.#entries]) {
      const [spawn, number] = splitKey(key);
      const newKey = matches.get(spawn)?.residents[number];
      if (newKey === undefined) continue;
      this.#store(newKey, record, false);
      this.#store(key, {});
    }

    // A removed spawn point stays on the roster while it has a record, since a later edit may add it elsewhere.
    const after = recorded();
    const present = [...spawns.values()].map(({ key, type, x, y }) => ({ key, type, x, y }));
    const next = [...present, ...removed.filter(({ key }) => after.has(key))];
    if (JSON.stringify(next) === JSON.stringify(this.#roster)) return;
    this.#roster = next;
    this.#ledgerQueue.save({ ...this.#term, kind: 'roster', roster: next });
  }

  #applyToEach(world: World, residents: Resident[]): void {
    const now = Date.now();
    for (const { id, key, respawn } of residents) {
      const entry = this.#entries.get(key);
      if (!entry || entry.applied) continue;
      entry.applied = true;
      const { health } = entry.record;
      const living = world.enemy(id);
      if (health !== undefined) {
        if (living) wound(world, living, health);
      } else if (!hasExpired(entry.record, now)) {
        const seconds = (this.#dueAt(key, entry.record, respawn, now) - now) / 1000;
        if (seconds > 0 || !living) world.setRespawn(id, Math.max(0, seconds));
      }
    }
  }

  /**
   * Returns the stored respawn time, clamped to the range that the pack now allows. Only a later time is written back.
   * An earlier one may come from a half-saved pack, and the complete pack must then find the original.
   */
  #dueAt(key: string, record: ResidentRecord, [least, longest]: Range, now: number): number {
    const respawnAt = record.respawnAt as number;
    const diedAt = record.diedAt ?? Math.max(0, Math.min(now, Math.floor(respawnAt - 1000 * least)));
    const after = (seconds: number): number => diedAt + Math.ceil(1000 * seconds);
    const dueAt = Math.min(Math.max(respawnAt, after(least)), after(longest));
    if (dueAt > respawnAt || record.diedAt === undefined) {
      this.#store(key, { diedAt, respawnAt: Math.max(respawnAt, dueAt) });
    }
    (this.#entries.get(key) as Entry).dueAt = dueAt;
    return dueAt;
  }
}
