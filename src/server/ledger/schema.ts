import { type Generated, type Kysely, sql } from 'kysely';

/** The prefix lets the ledger share a database with a game's own tables. Times are epoch milliseconds. */
export interface Tables {
  mobwright_schema: { version: number };
  /** Only PostgreSQL has the lease, whose end is a timestamp of its own clock. */
  mobwright_zones: {
    zone: string;
    epoch: number;
    lease_holder: string | null;
    lease_ends: Date | null;
    /** While the holder is alone: the PostgreSQL process that served its last renewal. */
    lone_pid: number | null;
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
  mobwright_respawns: { zone: string; resident: string; respawn_at: number };
  mobwright_characters: { character_id: number; xp: number };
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

async function addLeases({ schema }: Database): Promise<void> {
  await schema
    .alterTable('mobwright_zones')
    .addColumn('lease_holder', 'text')
    .addColumn('lease_ends', 'timestamptz')
    .addColumn('lone_pid', 'integer')
    .execute();
  // It forbids nothing new. It makes the epoch part of a key, so that a change to it waits for `for key share` locks.
  await schema.alterTable('mobwright_zones').addUniqueConstraint('mobwright_zones_term', ['zone', 'epoch']).execute();
}

/** Entry n takes a database from version n to n + 1. Add to the end; never change one that was released. */
const MIGRATIONS: Record<Dialect, readonly ((db: Database, dialect: Dialect) => Promise<void>)[]> = {
  sqlite: [createTables],
  postgres: [createTables, addLeases],
};

/**
 * Brings a database up to date in one transaction. Kysely's own migrator uses none on SQLite, so a crash could leave
 * half a schema behind.
 */
export async function migrate(database: Database, dialect: Dialect): Promise<void> {
  const migrations = MIGRATIONS[dialect];
  await database.transaction().execute(async (db) => {
    // Of servers that start together, one migrates and the rest wait. In SQLite the transaction is itself that lock.
    if (dialect === 'postgres') await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(db);
    await db.schema
      .createTable('mobwright_schema')
      .ifNotExists()
      .addColumn('version', 'integer', (column) => column.primaryKey())
      .execute();
    const applied = await db.selectFrom('mobwright_schema').select('version').orderBy('version', 'desc').execute();
    const found = applied[0]?.version ?? 0;
    if (found > migrations.length) {
      throw new Error(
        `a newer Mobwright wrote it (its schema is version ${found}; this release knows up to ${migrations.length}). ` +
          'Upgrade Mobwright, or use another database',
      );
    }
    for (let version = found; version < migrations.length; version++) {
      await migrations[version](db, dialect);
      await db
        .insertInto('mobwright_schema')
        .values({ version: version + 1 })
        .execute();
    }
  });
}
