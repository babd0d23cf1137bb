import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { type RawBuilder, sql, type UpdateObject } from 'kysely';
import type { Kill, Leases, Term } from './ledger.js';
import type { Database, Tables } from './schema.js';
import { SqlLedger, storable } from './sql-ledger.js';

/** Not `now()`, which stands still while a transaction waits for a lock. */
const DATABASE_TIME = sql<Date>`clock_timestamp()`;

type Lease = Term & { lone_pid: number | null };

function among(terms: readonly Term[]): RawBuilder<boolean> {
  const pairs = new Map(terms.map(({ zone, epoch }) => [`${epoch} ${zone}`, sql`(${storable(zone)}, ${epoch})`]));
  return sql`(zone, epoch) in (${sql.join([...pairs.values()])})`;
}

function those<Given extends Term>(terms: readonly Given[], rows: Term[]): Given[] {
  return terms.filter(({ zone, epoch }) => rows.some((row) => row.epoch === epoch && row.zone === storable(zone)));
}

/**
 * The ledger that processes share. A zone's row is its lease, and three locks on that row do the rest: a write holds
 * `for key share`, a renewal `for no key update`, and a takeover, since it changes the epoch, which is part of a key,
 * `for update`. So a write and a takeover exclude each other, while a slow write never delays a renewal.
 */
export class PostgresLedger extends SqlLedger implements Leases {
  readonly leases: Leases = this;
  /** For people, where the process runs. The random part tells containers apart, which may share both name and pid. */
  readonly #holder = `${hostname()} ${process.pid} ${randomBytes(6).toString('hex')}`;
  readonly #urgent: Database;
  readonly #newEnd: RawBuilder<Date>;

  /** `urgent` gives a silent connection up soon enough for another to renew in time. */
  constructor(
    database: Database,
    urgent: Database,
    readonly leaseMs: number,
    public lone: boolean,
  ) {
    super(database);
    this.#urgent = urgent;
    this.#newEnd = sql`${DATABASE_TIME} + make_interval(secs => ${leaseMs / 1000})`;
  }

  async vacant(zones: readonly string[]): Promise<string[]> {
    const taken = await this.#urgent
      .selectFrom('mobwright_zones')
      .select(['zone', 'lone_pid'])
      .where('zone', 'in', zones.map(storable))
      .where((row) => row.not(this.#isVacant()))
      .execute();
    if (taken.length > 0) this.lone = false;
    const unaware = taken.filter(({ lone_pid }) => lone_pid !== null).map(({ zone }) => zone);
    if (unaware.length > 0) {
      await this.#urgent.updateTable('mobwright_zones').set({ lone_pid: null }).where('zone', 'in', unaware).execute();
    }
    return zones.filter((name) => !taken.some(({ zone }) => zone === storable(name)));
  }

  async renew(terms: readonly Term[]): Promise<Term[]> {
    const stillLone = sql<number | null>`case when lone_pid is not null then ${this.#lonePid()} end`;
    const renewed = await this.#amend(terms, { lease_ends: this.#newEnd, lone_pid: stillLone });
    if (renewed.length < terms.length || renewed.some(({ lone_pid }) => lone_pid === null)) this.lone = false;
    return those(terms, renewed);
  }

  async release(terms: readonly Term[]): Promise<void> {
    await this.#amend(terms, { lease_ends: DATABASE_TIME, lease_holder: null, lone_pid: null });
  }

  override async close(): Promise<void> {
    await Promise.all([super.close(), this.#urgent.destroy()]);
  }

  protected override async beginEpoch(db: Database, zone: string): Promise<number | undefined> {
    const lease = { lease_holder: this.#holder, lease_ends: this.#newEnd, lone_pid: this.#lonePid() };
    const claim = db
      .insertInto('mobwright_zones')
      .values({ zone, epoch: 1, ...lease })
      .returning('epoch');
    // An upsert forgives a clash on one key alone, and two first claims at once can clash on either of the table's two.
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

  /** A lease that has run out still admits its kills, until someone takes it: so far, nobody else has run the zone. */
  protected override async fence(db: Database, kills: readonly Kill[]): Promise<readonly Kill[]> {
    const held = await db
      .selectFrom('mobwright_zones')
      .select(['zone', 'epoch'])
      .where(among(kills))
      .where('lease_holder', '=', this.#holder)
      .forKeyShare()
      .execute();
    return those(kills, held);
  }

  #lonePid(): RawBuilder<number | null> {
    return this.lone ? sql`pg_backend_pid()` : sql`null::integer`;
  }

  /** A lease of our own counts: the answer to the claim was lost. So does that of a lone holder who has gone. */
  #isVacant(): RawBuilder<boolean> {
    return sql`(mobwright_zones.lease_holder is null or mobwright_zones.lease_holder = ${this.#holder}
      or mobwright_zones.lease_ends <= ${DATABASE_TIME}
      or mobwright_zones.lone_pid is not null and mobwright_zones.lone_pid not in (select pid from pg_stat_activity))`;
  }

  /** In a transaction, for its settings: a renewal that a crash forgot would let a second process in. */
  #amend(terms: readonly Term[], change: UpdateObject<Tables, 'mobwright_zones'>): Promise<Lease[]> {
    return this.#urgent
      .transaction()
      .execute((db) =>
        db
          .updateTable('mobwright_zones')
          .set(change)
          .where(among(terms))
          .where('lease_holder', '=', this.#holder)
          .returning(['zone', 'epoch', 'lone_pid'])
          .execute(),
      );
  }
}
