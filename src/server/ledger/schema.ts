import { type Generated, type Kysely, sql } from 'kysely';

/** The prefix lets the ledger share a database with a game's own tables. Times are epoch milliseconds. */
export interface Tables {
  mobwright_schema: { version: number };
  /** The lease ends by the database's own clock: at a timestamp in PostgreSQL, and an epoch millisecond in SQLite. */
  mobwright_zones: {
    zone: string;
    epoch: number;
    lease_holder: string | null;
    lease_ends: Date | number | null;
    url: string | null;
  };
  mobwright_kills: {
    zone: string;
    epoch: number;
    sequence: number;
    enemy_type: string;
    killed_at: number;
    /** JSON: `[{ characterId, xp, loot: [{ item, quantity }] }]`. */
    grants: string;
  };
  mobwright_respawns: { zone: string; resident: string; respawn_at: number; died_at: number | null };
  mobwright_wounds: { zone: string; resident: string; health: number };
  /** `spawns` is JSON: `[{ key, type, x, y }]`. */
  mobwright_rosters: { zone: string; spawns: string };
  mobwright_visits: {
    zone: string;
    character_id: number;
    x: number;
    y: number;
    z: number;
    hp: number | null;
    cooldown: number;
    /** JSON: `{ statuses, cooldowns }`, unless it has neither. */
    timers: string | null;
    epoch: number;
    seen_at: number;
  };
  /** `arrival` is an `Arrival` as JSON. */
  mobwright_arrivals: { character_id: number; zone: string; arrival: string };
  /** `state` is a JSON object. */
  mobwright_characters: { character_id: number; xp: number; state: string | null };
  /** `changes` is JSON: `[{ characterId, take, give, xp, state }]`. */
  mobwright_transactions: { key: string; attempt: string; committed_at: number; changes: string };
  /** A row has a kill's zone and enemy type, or a transaction's key. `quantity` is negative for a loss. */
  mobwright_item_history: {
    character_id: number;
    item_id: string;
    changed_at: number;
    quantity: number;
    zone: string | null;
    enemy_type: string | null;
    transaction_key: string | null;
  };
  mobwright_inventory: {
    inventory_id: Generated<number>;
    character_id: number;
    item_id: string;
    name: string;
    item_type: string;
    icon: string;
    quantity: number;
  };
}

export type Database = Kysely<Tables>;

export type Dialect = 'sqlite' | 'postgres';

/** PostgreSQL's advisory lock on migrating: "mobw" in ASCII. */
const MIGRATION_LOCK = 0x6d6f6277;

async function createTables({ schema }: Database, dialect: Dialect): Promise<void> {
  await schema
    .createTable('mobwright_zones')
    .addColumn('zone', 'text', (column) => column.notNull().primaryKey())
    .addColumn('epoch', 'bigint', (column) => column.notNull())
    .execute();
  await schema
    .createTable('mobwright_kills')
    .addColumn('zone', 'text', (column) => column.notNull())
    .addColumn('epoch', 'bigint', (column) => column.notNull())
    .addColumn('sequence', 'bigint', (column) => column.notNull())
    .addColumn('enemy_type', 'text', (column) => column.notNull())
    .addColumn('killed_at', 'bigint', (column) => column.notNull())
    .addColumn('grants', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('mobwright_kills_key', ['zone', 'epoch', 'sequence'])
    .execute();
  await schema
    .createTable('mobwright_respawns')
    .addColumn('zone', 'text', (column) => column.notNull())
    .addColumn('resident', 'text', (column) => column.notNull())
    .addColumn('respawn_at', 'bigint', (column) => column.notNull())
    .addPrimaryKeyConstraint('mobwright_respawns_key', ['zone', 'resident'])
    .execute();
  await schema
    .createTable('mobwright_characters')
    .addColumn('character_id', 'bigint', (column) => column.notNull().primaryKey())
    .addColumn('xp', 'double precision', (column) => column.notNull())
    .execute();
  await schema
    .createTable('mobwright_inventory')
    .addColumn('inventory_id', dialect === 'sqlite' ? 'integer' : 'bigint', (column) =>
      dialect === 'sqlite' ? column.primaryKey().autoIncrement() : column.primaryKey().generatedByDefaultAsIdentity(),
    )
    .addColumn('character_id', 'bigint', (column) => column.notNull())
    .addColumn('item_id', 'text', (column) => column.notNull())
    .addColumn('name', 'text', (column) => column.notNull())
    .addColumn('item_type', 'text', (column) => column.notNull())
    .addColumn('icon', 'text', (column) => column.notNull())
    .addColumn('quantity', 'bigint', (column) => column.notNull())
    .addUniqueConstraint('mobwright_inventory_stack', ['character_id', 'item_id'])
    .execute();
}

async function addLeases({ schema }: Database, dialect: Dialect): Promise<void> {
  if (dialect === 'sqlite') {
    await schema.alterTable('mobwright_zones').addColumn('lease_holder', 'text').execute();
    await schema.alterTable('mobwright_zones').addColumn('lease_ends', 'bigint').execute();
    return;
  }
  // Nothing reads `lone_pid` now. It is not dropped, since a 0.1.0 server writes it while it hands its zones over.
  await schema
    .alterTable('mobwright_zones')
    .addColumn('lease_holder', 'text')
    .addColumn('lease_ends', 'timestamptz')
    .addColumn('lone_pid', 'integer')
    .execute();
  // This constraint forbids nothing new. It makes the epoch part of a key, so that changing the epoch must wait for
  // `for key share` locks.
  await schema.alterTable('mobwright_zones').addUniqueConstraint('mobwright_zones_term', ['zone', 'epoch']).execute();
}

async function addZoneState({ schema }: Database): Promise<void> {
  await schema.alterTable('mobwright_respawns').addColumn('died_at', 'bigint').execute();
  await schema
    .createTable('mobwright_wounds')
    .addColumn('zone', 'text', (column) => column.notNull())
    .addColumn('resident', 'text', (column) => column.notNull())
    .addColumn('health', 'double precision', (column) => column.notNull())
    .addPrimaryKeyConstraint('mobwright_wounds_key', ['zone', 'resident'])
    .execute();
  await schema
    .createTable('mobwright_rosters')
    .addColumn('zone', 'text', (column) => column.notNull().primaryKey())
    .addColumn('spawns', 'text', (column) => column.notNull())
    .execute();
  await schema
    .createTable('mobwright_visits')
    .addColumn('zone', 'text', (column) => column.notNull())
    .addColumn('character_id', 'bigint', (column) => column.notNull())
    .addColumn('x', 'double precision', (column) => column.notNull())
    .addColumn('y', 'double precision', (column) => column.notNull())
    .addColumn('z', 'double precision', (column) => column.notNull())
    .addColumn('hp', 'double precision')
    .addColumn('cooldown', 'double precision', (column) => column.notNull())
    .addColumn('timers', 'text')
    .addColumn('epoch', 'bigint', (column) => column.notNull())
    .addColumn('seen_at', 'bigint', (column) => column.notNull())
    .addPrimaryKeyConstraint('mobwright_visits_key', ['zone', 'character_id'])
    .execute();
}

async function addTransactions({ schema }: Database): Promise<void> {
  await schema.alterTable('mobwright_characters').addColumn('state', 'text').execute();
  await schema
    .createTable('mobwright_transactions')
    .addColumn('key', 'text', (column) => column.notNull().primaryKey())
    .addColumn('attempt', 'text', (column) => column.notNull())
    .addColumn('committed_at', 'bigint', (column) => column.notNull())
    .addColumn('changes', 'text', (column) => column.notNull())
    .execute();
  await schema
    .createTable('mobwright_item_history')
    .addColumn('character_id', 'bigint', (column) => column.notNull())
    .addColumn('item_id', 'text', (column) => column.notNull())
    .addColumn('changed_at', 'bigint', (column) => column.notNull())
    .addColumn('quantity', 'bigint', (column) => column.notNull())
    .addColumn('zone', 'text')
    .addColumn('enemy_type', 'text')
    .addColumn('transaction_key', 'text')
    .execute();
  await schema
    .createIndex('mobwright_item_history_stack')
    .on('mobwright_item_history')
    .columns(['character_id', 'item_id', 'changed_at'])
    .execute();
}

async function addTransfers({ schema }: Database): Promise<void> {
  await schema.alterTable('mobwright_zones').addColumn('url', 'text').execute();
  await schema
    .createTable('mobwright_arrivals')
    .addColumn('character_id', 'bigint', (column) => column.notNull().primaryKey())
    .addColumn('zone', 'text', (column) => column.notNull())
    .addColumn('arrival', 'text', (column) => column.notNull())
    .execute();
}

/** Entry n takes a database from version n to n + 1. Add to the end; never change one that was released. */
const MIGRATIONS: readonly ((db: Database, dialect: Dialect) => Promise<void>)[] = [
  createTables,
  addLeases,
  async (db) => {
    for (const add of [addZoneState, addTransactions, addTransfers]) await add(db);
  },
];

/**
 * Brings a database up to date in one transaction. Kysely's own migrator uses none on SQLite, so a crash could leave
 * half a schema behind.
 */
export async function migrate(database: Database, dialect: Dialect): Promise<void> {
  await database.transaction().execute(async (db) => {
    // If several servers start together, one migrates while the rest wait. In SQLite, the transaction itself is the
    // lock.
    if (dialect === 'postgres') await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(db);
    await db.schema
      .createTable('mobwright_schema')
      .ifNotExists()
      .addColumn('version', 'integer', (column) => column.primaryKey())
      .execute();
    const applied = await db.selectFrom('mobwright_schema').select('version').orderBy('version', 'desc').execute();
    const found = applied[0]?.version ?? 0;
    if (found > MIGRATIONS.length) {
      throw new Error(
        `a newer Mobwright wrote it (its schema is version ${found}; this release knows up to ${MIGRATIONS.length}). ` +
          'Upgrade Mobwright, or use another database',
      );
    }
    for (let version = found; version < MIGRATIONS.length; version++) {
      await MIGRATIONS[version](db, dialect);
      await db
        .insertInto('mobwright_schema')
        .values({ version: version + 1 })
        .execute();
    }
  });
}
