import { createWorld, type Enemy, EnemyFlag, type Pack, type Range, type Resident, type World } from '../../index.js';
import type { ResidentRecord, StoredSpawn, Term, ZoneRecord } from '../ledger/ledger.js';
import type { LedgerQueue } from '../ledger/ledger-queue.js';
import { sanitizeText } from '../ledger/statements.js';
import { matchSpawns, spawnOfKey, spawnsOf, splitKey } from './moved-spawns.js';

/** A world that catches up after a stall respawns a little early by the wall clock. Milliseconds. */
const CATCH_UP_MS = 1000;

interface Entry {
  record: ResidentRecord;
  /** True if a resident of the running world has this key, and has been brought into line with the record. */
  applied: boolean;
  /** When the present pack brings it back, in epoch milliseconds. */
  dueAt?: number;
}

/** True if the record says nothing any more. */
function hasExpired({ respawnAt }: ResidentRecord, now: number): boolean {
  return respawnAt !== undefined && respawnAt <= now;
}

/** Leaves a living enemy with that share of its HP, unless its type heals by itself. */
function wound(world: World, { id, type, hp, maxHp }: Enemy, health: number): void {
  if (hp < maxHp || world.pack.types.find((other) => other.id === type)?.heals) return;
  // Rounded, so that whole points come back whole.
  const amount = maxHp - Number((health * maxHp).toPrecision(12));
  if (amount > 0 && amount < maxHp) world.damage(id, amount, { quiet: true });
}

/** By key, the share of HP left to each wounded resident that does not heal. No event tells of a burn or a quiet hit. */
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
 * The deaths and lasting wounds of a zone's residents, for one run of the zone. They are kept apart from the world, so
 * that a resident which drops out of the pack for a moment, or moves to another key, comes back as it was.
 */
export class StoredResidents {
  readonly #term: Term;
  readonly #ledgerQueue: LedgerQueue;
  /** By key, as the ledger spells it. */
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

  /** Brings a new world into line with the records, or one that has just been given an edited pack. */
  applyTo(world: World, cause: 'start' | 'edit'): void {
    const now = Date.now();
    for (const [key, entry] of this.#entries) {
      entry.applied = false;
      if (hasExpired(entry.record, now)) this.#entries.delete(key);
    }
    const residents = this.#residentsOf(world);
    // While a pack is being saved, a key may be cut short. So an edit may change a key, though a start may not.
    this.#followMoves(residents, cause === 'edit');
    this.#applyToEach(world, residents);
  }

  /** Notes a death, which is stored with its kill. */
  died(key: string, diedAt: number, respawnAt: number): void {
    this.#entries.set(sanitizeText(key), { record: { diedAt, respawnAt }, applied: true, dueAt: respawnAt });
  }

  /** Notes a new life, which may be the game's own doing. */
  spawned(world: World, id: number): void {
    const key = this.#entries.size === 0 ? undefined : world.enemy(id)?.key;
    const entry = key === undefined ? undefined : this.#entries.get(sanitizeText(key));
    if (!entry) return;
    // It is from an earlier run, and the game has only now added its spawn point again.
    if (!entry.applied) this.#applyToEach(world, this.#residentsOf(world));
    // The game has brought it back early, and a restart must not undo that.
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

  /** Hands the records of spawn points that are gone to those that have taken their place, and stores the new roster. */
  #followMoves(residents: Resident[], renames: boolean): void {
    const spawns = spawnsOf(residents);
    const recorded = (): Set<string> => new Set([...this.#entries.keys()].map((key) => splitKey(key)[0]));
    const before = recorded();
    // A database from before rosters were stored knows only the spawn points that its keys describe.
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

    // One that is gone stays on the roster while it has a record, since it may yet come back in another place.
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
   * The stored deadline, brought within what the pack now allows after such a death. Only a longer wait is written
   * back: a shorter one may come from a half-saved pack, and then the whole one must find the deadline as it was.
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
