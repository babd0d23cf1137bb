import type { Arrival, Checkpoint, Kill, ResidentRecord, Visit, ZoneRecord } from './ledger.js';
import type { Database, Tables } from './schema.js';
import { batchesOf, sanitizeText } from './statements.js';

interface ResidentChange {
  zone: string;
  key: string;
  record: ResidentRecord;
}

/** Reads the state that the zone's last owner saved, and deletes respawn times that have passed. */
export async function readZone(db: Database, name: string): Promise<Omit<ZoneRecord, 'epoch'>> {
  const zone = sanitizeText(name);
  await db.deleteFrom('mobwright_respawns').where('zone', '=', zone).where('respawn_at', '<=', Date.now()).execute();
  const residents = new Map<string, ResidentRecord>();
  for (const row of await db.selectFrom('mobwright_wounds').selectAll().where('zone', '=', zone).execute()) {
    residents.set(row.resident, { health: row.health });
  }
  for (const row of await db.selectFrom('mobwright_respawns').selectAll().where('zone', '=', zone).execute()) {
    residents.set(row.resident, { diedAt: row.died_at ?? undefined, respawnAt: row.respawn_at });
  }
  const roster = await db.selectFrom('mobwright_rosters').select('spawns').where('zone', '=', zone).executeTakeFirst();
  return { residents, roster: roster && JSON.parse(roster.spawns) };
}

export async function readVisit(db: Database, zone: string, characterId: number): Promise<Visit | undefined> {
  const row = await db
    .selectFrom('mobwright_visits')
    .selectAll()
    .where('zone', '=', sanitizeText(zone))
    .where('character_id', '=', characterId)
    .executeTakeFirst();
  if (!row) return undefined;
  const { x, y, z, hp, cooldown, epoch } = row;
  return {
    x,
    y,
    z,
    hp: hp ?? undefined,
    cooldown,
    timers: row.timers ? JSON.parse(row.timers) : undefined,
    epoch,
    seenAt: row.seen_at,
  };
}

export async function storeArrival(db: Database, zone: string, characterId: number, arrival: Arrival): Promise<void> {
  const sent = { zone: sanitizeText(zone), arrival: JSON.stringify(arrival) };
  await db
    .insertInto('mobwright_arrivals')
    .values({ character_id: characterId, ...sent })
    .onConflict((row) => row.column('character_id').doUpdateSet(sent))
    .execute();
}

export async function readArrival(db: Database, zone: string, characterId: number): Promise<Arrival | undefined> {
  const row = await db
    .selectFrom('mobwright_arrivals')
    .select('arrival')
    .where('character_id', '=', characterId)
    .where('zone', '=', sanitizeText(zone))
    .executeTakeFirst();
  return row && JSON.parse(row.arrival);
}

/** Each change replaces everything stored for its resident. If one resident has several, the last is used. */
async function storeResidents(db: Database, changes: ResidentChange[]): Promise<void> {
  const zones = new Map<string, Map<string, ResidentRecord>>();
  for (const { zone, key, record } of changes) {
    zones.set(zone, (zones.get(zone) ?? new Map()).set(sanitizeText(key), record));
  }
  for (const [name, records] of zones) {
    const zone = sanitizeText(name);
    for (const some of batchesOf(records)) {
      const deaths: Tables['mobwright_respawns'][] = [];
      const wounds: Tables['mobwright_wounds'][] = [];
      for (const [resident, { diedAt = null, respawnAt, health }] of some) {
        if (respawnAt !== undefined) {
          deaths.push({ zone, resident, died_at: diedAt, respawn_at: Math.min(respawnAt, Number.MAX_SAFE_INTEGER) });
        } else if (health !== undefined) wounds.push({ zone, resident, health });
      }
      const keys = some.map(([resident]) => resident);
      for (const table of ['mobwright_respawns', 'mobwright_wounds'] as const) {
        await db.deleteFrom(table).where('zone', '=', zone).where('resident', 'in', keys).execute();
      }
      if (deaths.length > 0) await db.insertInto('mobwright_respawns').values(deaths).execute();
      if (wounds.length > 0) await db.insertInto('mobwright_wounds').values(wounds).execute();
    }
  }
}

export function storeDeaths(db: Database, kills: readonly Kill[]): Promise<void> {
  const changes = kills.flatMap(({ zone, at, respawn }) =>
    respawn ? { zone, key: respawn.key, record: { diedAt: at, respawnAt: respawn.at } } : [],
  );
  return storeResidents(db, changes);
}

async function storeVisits(db: Database, rows: Tables['mobwright_visits'][]): Promise<void> {
  for (const some of batchesOf(rows)) {
    await db
      .insertInto('mobwright_visits')
      .values(some)
      .onConflict((row) =>
        row.columns(['zone', 'character_id']).doUpdateSet(({ ref }) => ({
          x: ref('excluded.x'),
          y: ref('excluded.y'),
          z: ref('excluded.z'),
          hp: ref('excluded.hp'),
          cooldown: ref('excluded.cooldown'),
          timers: ref('excluded.timers'),
          epoch: ref('excluded.epoch'),
          seen_at: ref('excluded.seen_at'),
        })),
      )
      .execute();
  }
}

/** No two of them may be for the same character in the same zone. */
export async function storeCheckpoints(db: Database, checkpoints: readonly Checkpoint[]): Promise<void> {
  const visits: Tables['mobwright_visits'][] = [];
  const residents: ResidentChange[] = [];
  for (const checkpoint of checkpoints) {
    const zone = sanitizeText(checkpoint.zone);
    if (checkpoint.kind === 'resident') residents.push(checkpoint);
    else if (checkpoint.kind === 'visit') {
      const { x, y, z, hp = null, cooldown, epoch, seenAt } = checkpoint.visit;
      const timers = checkpoint.visit.timers ? JSON.stringify(checkpoint.visit.timers) : null;
      visits.push({ zone, character_id: checkpoint.key, x, y, z, hp, cooldown, timers, epoch, seen_at: seenAt });
    } else {
      const spawns = JSON.stringify(checkpoint.roster);
      await db
        .insertInto('mobwright_rosters')
        .values({ zone, spawns })
        .onConflict((row) => row.column('zone').doUpdateSet(({ ref }) => ({ spawns: ref('excluded.spawns') })))
        .execute();
    }
  }
  await storeResidents(db, residents);
  await storeVisits(db, visits);
}
