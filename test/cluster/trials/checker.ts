import { RESPAWNS, XP, ZONES } from './bots.js';

/** A world that catches up after a stall runs this much ahead of the clock. */
const CATCH_UP_MS = 300;

/**
 * The database's own record, which the servers know nothing of: each change to a lease, and the zone's epoch at the
 * moment when each kill was committed.
 */
export const WITNESS = `
  create table lease_log (id serial, zone text, epoch bigint, holder text, at float8, ends float8);
  create function log_lease() returns trigger language plpgsql as $$ begin
    insert into lease_log (zone, epoch, holder, at, ends) values (new.zone, new.epoch, new.lease_holder,
      1000 * extract(epoch from clock_timestamp()), 1000 * extract(epoch from new.lease_ends));
    return null;
  end $$;
  create trigger log_lease after insert or update on mobwright_zones for each row execute function log_lease();

  create table stale_writes (zone text, epoch bigint, sequence bigint, current_epoch bigint);
  create function log_write() returns trigger language plpgsql as $$ begin
    insert into stale_writes select new.zone, new.epoch, new.sequence, epoch from mobwright_zones
      where zone = new.zone and epoch <> new.epoch;
    return null;
  end $$;
  create constraint trigger log_write after insert on mobwright_kills initially deferred
    for each row execute function log_write();

  update mobwright_zones set lease_ends = lease_ends`;

/** Each epoch of each zone: the process that had it, from when until when. */
export async function termsOf(query) {
  const terms = new Map();
  for (const { zone, epoch, holder, at, ends } of await query('select * from lease_log order by id')) {
    const key = `${zone} ${epoch}`;
    const term = terms.get(key) ?? { zone, epoch, pid: Number(holder?.split(' ').at(-2)), from: at };
    // A term that had begun before the log did has no known start.
    if (![...terms.values()].some((other) => other.zone === zone)) term.from = 0;
    terms.set(key, Object.assign(term, { until: ends }));
  }
  return [...terms.values()];
}

function checkOwners(terms, kills, bots, staleWrites, note) {
  for (const zone of ZONES) {
    const inTurn = terms.filter((term) => term.zone === zone);
    for (const [index, term] of inTurn.entries()) {
      if (index > 0 && term.from < inTurn[index - 1].until) note('two owners', 'a lease was taken early', term);
    }
  }
  const covers = (term, { zone, at }) => term.zone === zone && Math.floor(term.from) <= at && at <= term.until;
  for (const death of bots.flatMap((bot) => bot.deaths)) {
    const held = terms.some((term) => term.pid === death.pid && covers(term, death));
    if (!held) note('two owners', 'a process told of a death outside its lease', death);
  }
  for (const kill of kills) {
    const held = terms.some((term) => term.epoch === kill.epoch && term.zone === kill.zone && term.from <= kill.at + 1);
    if (!held) note('two owners', 'a kill came before its lease', kill);
  }
  for (const write of staleWrites) note('stale write', 'a kill was committed after a takeover', write);
}

function checkLives(killsOf, bots, note) {
  const deadline = (kill) => kill.at + 1000 * RESPAWNS[Number(kill.resident.slice(kill.zone.length))] - CATCH_UP_MS;
  for (const kills of killsOf.values()) {
    for (const [index, kill] of kills.entries()) {
      if (index > 0 && kill.at < deadline(kills[index - 1])) note('doubled', 'one life was paid for twice', kill);
    }
  }
  // Word of a life may arrive just after its end, so only the long dead are judged.
  for (const sighting of bots.flatMap((bot) => bot.sightings)) {
    const early = killsOf
      .get(sighting.resident)
      ?.some((kill) => kill.at + 2000 < sighting.at && sighting.at < deadline(kill));
    if (early) note('doubled', 'a resident came back early', sighting);
  }
}

function checkHoldings(bot, { kills, killsOf, stacks, characters }, note) {
  const { characterId } = bot;
  const own = kills.filter((kill) => kill.characterId === characterId);
  const mine = stacks.filter((stack) => stack.character_id === characterId);
  const stored = Object.fromEntries(mine.map((stack) => [stack.item_id, stack.quantity]));
  stored.xp = characters.find((row) => row.character_id === characterId)?.xp ?? 0;
  const earned = { xp: XP * own.length };
  for (const { resident } of own) earned[resident] = (earned[resident] ?? 0) + 1;
  for (const what of new Set([...Object.keys(stored), ...Object.keys(earned)])) {
    const [has, due] = [stored[what] ?? 0, earned[what] ?? 0];
    if (has !== due)
      note(has > due ? 'doubled' : 'lost', 'holdings differ from kills', { characterId, what, has, due });
  }

  const told = {};
  for (const { item, at } of bot.drops) {
    told[item] = (told[item] ?? 0) + 1;
    if (!(killsOf.get(item)?.[told[item] - 1]?.at <= at)) note('lost', 'more drops than kills', { item, at });
  }

  const most = {};
  const lastDrop = {};
  for (const { xp, items, at, loot, asked } of bot.inventories) {
    const shown = { ...items, xp };
    for (const [what, count] of Object.entries(most)) {
      if (asked && (shown[what] ?? 0) < count) note('lost', 'a rejoin showed less', { characterId, what, at });
    }
    for (const [what, count] of Object.entries(shown)) most[what] = Math.max(most[what] ?? 0, count);
    if (!loot) continue;
    // The count that follows a drop says which of its resident's kills that was.
    const count = items[loot] ?? 0;
    if (count <= (lastDrop[loot] ?? 0)) note('lost', 'a drop added nothing', { characterId, loot, count, at });
    if (!(killsOf.get(loot)?.[count - 1]?.at <= at))
      note('lost', 'a drop has no kill', { characterId, loot, count, at });
    lastDrop[loot] = count;
  }
  for (const [what, count] of Object.entries(most)) {
    if ((stored[what] ?? 0) < count) note('lost', 'less is stored than was shown', { characterId, what, count });
  }
}

/** Compares what the bots were told with the ledger, and who ran each zone with who held it. Nothing may still play. */
export async function check(query, bots, duelist, market) {
  const problems = [];
  const note = (kind, what, details) => problems.push({ kind, what, ...details });
  const terms = await termsOf(query);
  const kills = (await query('select * from mobwright_kills order by killed_at')).map((row) => {
    const [{ characterId }] = JSON.parse(row.grants);
    return { zone: row.zone, epoch: row.epoch, resident: row.enemy_type, characterId, at: row.killed_at };
  });
  const killsOf = new Map(kills.map(({ resident }) => [resident, []]));
  for (const kill of kills) killsOf.get(kill.resident).push(kill);
  const stacks = await query('select * from mobwright_inventory');
  const characters = await query('select * from mobwright_characters');

  checkOwners(terms, kills, bots, await query('select * from stale_writes'), note);
  checkLives(killsOf, bots, note);
  for (const bot of bots) checkHoldings(bot, { kills, killsOf, stacks, characters }, note);
  const duel = duelist.judge(terms.filter(({ zone }) => zone === ZONES[0]).map(({ from }) => from));
  const trade = await market.judge(query);
  problems.push(...duel.problems, ...trade.problems);

  const sum = (count) => bots.reduce((total, bot) => total + count(bot), 0);
  const figures = {
    takeovers: terms.length - ZONES.length,
    deaths: sum((bot) => bot.deaths.length),
    committed: kills.length,
    told: sum((bot) => bot.drops.length),
    reconnections: duel.reconnections,
    resumed: duel.resumed,
    hurtAcrossRuns: duel.hurtAcrossRuns,
    ...trade.figures,
  };
  return { problems, figures };
}
