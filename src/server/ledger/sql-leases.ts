import { type RawBuilder, sql, type UpdateObject } from 'kysely';
import { hasExited, newHolder } from './holder.js';
import type { Leases, Term } from './ledger.js';
import type { Database, Dialect, Tables } from './schema.js';
import { sanitizeText } from './statements.js';

/**
 * SQL for the database's current time plus `ms`. PostgreSQL's `now()` is not used, because it is fixed for a whole
 * transaction.
 */
const CLOCKS: Record<Dialect, (ms: number) => RawBuilder<Date | number>> = {
  postgres: (ms) => sql`(clock_timestamp() + make_interval(secs => ${ms / 1000}))`,
  sqlite: (ms) => sql`cast((julianday('now') - 2440587.5) * 86400000 + ${ms} as integer)`,
};

/** SQL for the texts in a JSON list. One parameter costs far less than one for each of a thousand zones. */
const TEXTS_IN: Record<Dialect, (json: string) => RawBuilder<unknown>> = {
  postgres: (json) => sql`(select json_array_elements_text(${json}::json))`,
  sqlite: (json) => sql`(select value from json_each(${json}))`,
};

function among(terms: readonly Term[]): RawBuilder<boolean> {
  const epochs = new Map(terms.map(({ zone, epoch }) => [`${epoch} ${zone}`, sql`(${sanitizeText(zone)}, ${epoch})`]));
  return sql`(zone, epoch) in (${sql.join([...epochs.values()])})`;
}

function those<Given extends Term>(terms: readonly Given[], rows: Term[]): Given[] {
  const epochs = new Map(rows.map(({ zone, epoch }) => [zone, epoch]));
  return terms.filter(({ zone, epoch }) => epochs.get(sanitizeText(zone)) === epoch);
}

/**
 * A zone's row is its lease, and its epoch is the fencing token: a takeover raises it, and every write checks it.
 * Nothing here outlasts a transaction, so a connection pooler may stand in between.
 *
 * A write and a takeover must exclude each other. SQLite runs one writing transaction at a time. In PostgreSQL a write
 * locks the row `for key share`, a renewal `for no key update`, and a takeover, since the epoch is part of a key,
 * `for update`. So there a slow write never delays a renewal.
 */
export class SqlLeases implements Leases {
  readonly #holder = newHolder();
  readonly #database: Database;
  readonly #dialect: Dialect;
  readonly #now: RawBuilder<Date | number>;
  readonly #newEnd: RawBuilder<Date | number>;
  #url: string | null = null;

  constructor(database: Database, dialect: Dialect, leaseMs: number) {
    this.#database = database;
    this.#dialect = dialect;
    this.#now = CLOCKS[dialect](0);
    this.#newEnd = CLOCKS[dialect](leaseMs);
  }

  /** Ends the leases of this machine's processes that have died, so that a restart after a crash need not wait. */
  async freeAbandoned(): Promise<void> {
    const held = await this.#taken()
      .select('lease_holder')
      .distinct()
      .$narrowType<{ lease_holder: string }>()
      .execute();
    const gone = held.map((row) => row.lease_holder).filter(hasExited);
    if (gone.length === 0) return;
    await this.#database
      .transaction()
      .execute((db) =>
        db
          .updateTable('mobwright_zones')
          .set({ lease_ends: this.#now, lease_holder: null })
          .where('lease_holder', 'in', gone)
          .execute(),
      );
  }

  async vacant(zones: readonly string[]): Promise<string[]> {
    const taken = await this.#taken().select('zone').where('zone', 'in', zones.map(sanitizeText)).execute();
    const names = new Set(taken.map(({ zone }) => zone));
    return zones.filter((name) => !names.has(sanitizeText(name)));
  }

  async renew(terms: readonly Term[]): Promise<Term[]> {
    return this.#amend(terms, { lease_ends: this.#newEnd });
  }

  async release(terms: readonly Term[]): Promise<void> {
    await this.#amend(terms, { lease_ends: this.#now, lease_holder: null });
  }

  async advertise(url: string): Promise<void> {
    this.#url = url;
    await this.#database
      .transaction()
      .execute((db) =>
        db.updateTable('mobwright_zones').set({ url }).where('lease_holder', '=', this.#holder).execute(),
      );
  }

  async locate(zone: string): Promise<{ url: string | undefined } | undefined> {
    const row = await this.#taken().select('url').where('zone', '=', sanitizeText(zone)).executeTakeFirst();
    return row && { url: row.url ?? undefined };
  }

  /** Takes a zone's lease within the transaction `db`. Resolves to the new epoch, or to undefined if it is held. */
  async take(db: Database, name: string): Promise<number | undefined> {
    const lease = { lease_holder: this.#holder, lease_ends: this.#newEnd, url: this.#url };
    const claim = db
      .insertInto('mobwright_zones')
      .values({ zone: sanitizeText(name), epoch: 1, ...lease })
      .returning('epoch');
    // Insert first, ignoring any conflict. The upsert below handles a conflict on only one key, but two simultaneous
    // first claims can conflict on either of the table's two keys.
    const first = await claim.onConflict((row) => row.doNothing()).executeTakeFirst();
    if (first) return first.epoch;
    const begun = await claim
      .onConflict((row) =>
        row
          .column('zone')
          .doUpdateSet((sum) => ({ epoch: sum('mobwright_zones.epoch', '+', 1), ...lease }))
          .where(this.#isVacant()),
      )
      .executeTakeFirst();
    return begun?.epoch;
  }

  /**
   * Returns the writes whose zone this process still owns, and blocks a takeover until the transaction `db` ends. An
   * expired lease still counts until another process takes it, since nobody else has run the zone.
   */
  async fence<Write extends Term>(db: Database, writes: readonly Write[]): Promise<readonly Write[]> {
    const held = await db
      .selectFrom('mobwright_zones')
      .select(['zone', 'epoch'])
      .where(among(writes))
      .where('lease_holder', '=', this.#holder)
      .$if(this.#dialect === 'postgres', (query) => query.forKeyShare())
      .execute();
    return those(writes, held);
  }

  #taken() {
    return this.#database.selectFrom('mobwright_zones').where((row) => row.not(this.#isVacant()));
  }

  /** A lease that this process holds counts as vacant, so that a claim whose reply was lost can be repeated. */
  #isVacant(): RawBuilder<boolean> {
    return sql`(mobwright_zones.lease_holder is null or mobwright_zones.lease_holder = ${this.#holder}
      or mobwright_zones.lease_ends <= ${this.#now})`;
  }

  /**
   * Updates this process's leases, and returns those that it then holds. It uses a transaction to get a synchronous commit: if a database crash lost a
   * renewal, a second process could take the zone.
   */
  #amend(terms: readonly Term[], change: UpdateObject<Tables, 'mobwright_zones'>): Promise<Term[]> {
    const names = JSON.stringify(terms.map(({ zone, epoch }) => `${epoch} ${sanitizeText(zone)}`));
    const held = sql<boolean>`lease_holder = ${this.#holder} and epoch || ' ' || zone in ${TEXTS_IN[this.#dialect](names)}`;
    return this.#database.transaction().execute(async (db) => {
      const { numUpdatedRows } = await db
        .updateTable('mobwright_zones')
        .set(change)
        .where(held)
        .executeTakeFirstOrThrow();
      if (Number(numUpdatedRows) === terms.length) return [...terms];
      return those(terms, await db.selectFrom('mobwright_zones').select(['zone', 'epoch']).where(held).execute());
    });
  }
}
