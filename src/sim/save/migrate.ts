// Turns the snapshots of earlier releases into today's. No rule knows that they ever looked different.

import { scaled, scaledSpeed } from '../pack/scaling.js';
import type { PlayerId } from '../pack/values.js';
import { PLAYER } from '../space/crowd/flags.js';
import { ARRAY_OF, type ColumnList, type NumberColumn } from '../state/columns.js';
import { MISSILE_COLUMNS, MissileKind } from '../state/missiles.js';
import { FIRST_PLAYER_ID } from '../state/players.js';
import { NOBODY, ROW_COLUMNS, Side, Trait } from '../state/rows.js';
import { SLOT_COLUMNS } from '../state/slots.js';
import type { Stored } from './format.js';
import { outlineIn } from './outline.js';
import type { SavedState } from './saved.js';

/** One entry of a table, or one record, by the names of its columns or fields. */
type Entry = Record<string, unknown>;
type Numbers = Record<string, number>;

/** The bits of version 1's `traits` that meant something else, or are no longer needed. */
const DROPPED_TRAITS = 32 | 64 | 2048 | 8192;
const OLD_STUNNED_FLAG = 1 << 10;
const OLD_COOLDOWNS = ['blinkAt', 'shotAt', 'shockwaveAt', 'chargeAt', 'summonAt', 'meleeAt'];

function readTable({ arrays, plain }: SavedState, table: string): Entry[] {
  const entries = Array.from({ length: (plain[`${table}.count`] as number) ?? 0 }, (): Entry => ({}));
  for (const [name, values] of Object.entries({ ...arrays, ...plain })) {
    const [owner, column] = name.split('.');
    if (owner !== table || column === 'count') continue;
    if (Array.isArray(values))
      for (let at = 0; at < values.length; at += 2) entries[values[at]][column] = values[at + 1];
    else for (const [at, entry] of entries.entries()) entry[column] = (values as Float64Array)[at];
  }
  return entries;
}

function writeTable({ arrays, plain }: SavedState, table: string, declared: ColumnList, entries: Entry[]): void {
  plain[`${table}.count`] = entries.length;
  for (const [name, { kind, initial = 0 }] of Object.entries(declared as Record<string, NumberColumn>)) {
    if (entries.every((entry) => entry[name] === undefined)) continue;
    if (kind in ARRAY_OF)
      arrays[`${table}.${name}`] = new ARRAY_OF[kind](entries.map((entry) => (entry[name] as number) ?? initial));
    else
      plain[`${table}.${name}`] = entries.flatMap((entry, at) => (entry[name] === undefined ? [] : [at, entry[name]]));
  }
}

/**
 * Version 1 kept players apart from enemies and named them by the game's ids, kept HP and facing in the rows, and had
 * a table each for shots and shockwaves. What follows from a row, such as a body's mass, is left to the first sync.
 */
function fromVersion1(old: SavedState): SavedState {
  const players = old.plain.players as (Numbers & { id?: PlayerId })[];
  const enemies = readTable(old, 'enemies');
  const slots = readTable(old, 'slots');
  const types = outlineIn(old).types as unknown as { speeds: number[]; damage: number; movement: string }[];
  const values: Entry = { ...(old.plain.values as Entry), playerRows: players.length, claimsMade: players.length };
  values.nextMissileId = values.nextProjectileId ?? 0;
  const ids = new Map(players.map(({ id = 0 }, row) => [id as unknown, FIRST_PLAYER_ID + row]));
  const idOf = (player: unknown): number => ids.get(player) ?? NOBODY;
  const byId = (list: unknown) =>
    (list as Entry[] | undefined)?.map(({ player, ...rest }) => ({ id: idOf(player), ...rest }));
  const summoners = new Map(enemies.flatMap(({ id = 0, adds = [] }) => (adds as number[]).map((add) => [add, id])));

  for (const slot of slots as Numbers[]) {
    slot.row = (slot.row ?? 0) + players.length;
    slot.flags &= ~OLD_STUNNED_FLAG;
    if (slot.target >= 0) slot.target += slots.length;
  }
  for (const row of enemies) {
    const { id = 0, type = 0, phase = 0, slot = -1, traits = 0, speed = 0, damage = 0, ...rest } = row as Numbers;
    const { hp, maxHp, flashUntil, headingX = 1, headingY = 0, speedScale = 1, damageScale = 1 } = rest;
    const { action, fight, route, statuses } = row as {
      action?: Entry;
      fight?: Entry;
      route?: number[];
      statuses?: Entry[];
    };
    Object.assign(row, { id, traits: traits & ~DROPPED_TRAITS });
    if (traits & Trait.resident) row.wanderRadius = undefined;
    if (slot < 0) continue;
    Object.assign(slots[slot], { id, hp, maxHp, flashUntil, headingX, headingY });
    if (speed !== scaledSpeed(types[type].speeds[phase], speedScale)) row.speedOverride = speed;
    if (damage !== scaled(types[type].damage, damageScale)) row.damageOverride = damage;
    if (types[type].movement === 'sweep') Object.assign(row, { courseX: headingX, courseY: headingY });
    if (!(traits & Trait.enraged)) row.rageSpeed = row.rageDamage = undefined;
    const cooldowns = OLD_COOLDOWNS.filter((name) => row[name]).map((name) => [name, row[name]]);
    if (cooldowns.length > 0) row.cooldowns = Object.fromEntries(cooldowns);
    row.summoner = summoners.get(id);
    row.corner = route?.slice(-2);
    row.claims = byId(row.claims);
    for (const { recency } of (row.claims ?? []) as Numbers[])
      values.claimsMade = Math.max(values.claimsMade as number, recency);
    row.soleClaimant = row.soleDamage ? idOf(row.soleClaimant) : undefined;
    row.statuses = statuses?.map(({ kind, until, by, strength }) => {
      const [speed, perSecond] = [kind === 'slow' ? 0 - (strength as number) : 1, kind === 'burn' ? strength : 0];
      const [source, now] = [idOf(by), values.time ?? 0];
      return {
        kind,
        until,
        source,
        credit: source,
        skill: -1,
        stacks: 1,
        speed,
        perSecond,
        absorb: 0,
        tickAt: now,
        since: now,
        owed: 0,
      };
    });
    if (action) {
      const { attack, victim, ...timing } = action;
      row.cast = { ...timing, skill: attack, target: idOf(victim) };
    }
    if (fight) {
      const { threats, taunter, tauntUntil, fleeUntil, ...kept } = fight;
      row.fight = { threats: byId(threats), ...kept, unansweredAt: 0, unansweredHp: 0 };
      row.fleeUntil = fleeUntil || undefined;
      if (taunter !== null) row.taunt = { id: idOf(taunter), until: tauntUntil };
    }
  }

  const playerRows = players.map(({ x, y, z, hp, maxHp, radius, immuneUntil, ...rest }, row): Entry => {
    const { invulnerable, targetable = true } = rest as Entry;
    const traits = (hp ? 0 : Trait.dead) | (invulnerable ? Trait.immune : 0) | (targetable ? 0 : Trait.untargetable);
    const slot =
      slots.push({ x, y, prevX: x, prevY: y, radius, hp, maxHp, row, flags: PLAYER, faction: Side.players }) - 1;
    return { id: FIRST_PLAYER_ID + row, slot, traits, z, immuneUntil, faction: Side.players };
  });
  const missiles = [
    ...readTable(old, 'shots').map((shot): Entry => ({ ...shot, kind: MissileKind.shot })),
    ...readTable(old, 'shockwaves').map((wave): Entry => {
      return {
        startedAt: 0,
        ...wave,
        kind: MissileKind.shockwave,
        passed: (wave.reached as PlayerId[] | undefined)?.map(idOf),
      };
    }),
  ].filter(({ spent }) => !spent);

  const kept = <Value>(named: Record<string, Value>) =>
    Object.fromEntries(Object.entries(named).filter(([name]) => !/^(enemies|slots|sho\w+)\./.test(name)));
  const saved: SavedState = { arrays: kept(old.arrays), plain: kept(old.plain) };
  const groups = old.plain.groups as string[];
  Object.assign(saved.plain, {
    values,
    players: players.map((player, row) => ({ ...player, row, lastX: player.x ?? 0, lastY: player.y ?? 0 })),
    crowd: { ...(old.plain.crowd as object), count: slots.length },
    groups: [groups.includes('minded') && 'threat', groups.includes('resident') && 'resident'].filter(Boolean),
  });
  writeTable(saved, 'rows', ROW_COLUMNS, [...playerRows, ...enemies]);
  writeTable(saved, 'slots', SLOT_COLUMNS, slots);
  writeTable(
    saved,
    'missiles',
    MISSILE_COLUMNS,
    missiles.sort((a, b) => ((a.id as number) ?? 0) - ((b.id as number) ?? 0)),
  );
  return saved;
}

/** Returns `stored` itself if it is of today's version. */
export function migrate(stored: Stored): SavedState {
  return stored.version === 1 ? fromVersion1(stored) : stored;
}
