import type { Socket } from 'socket.io';
import type { Player } from '../../index.js';
import type { StreamRequest } from '../../wire/events.js';
import type { ZoneLease } from '../cluster/zone-lease.js';
import type { Character } from '../identity.js';
import { ANYWHERE, type Arrival, type Visit } from '../ledger/ledger.js';
import type { LedgerQueue } from '../ledger/ledger-queue.js';
import { withTimeout } from '../timeout.js';
import { GracePeriods } from '../zone/grace-periods.js';
import type { RunningZone } from '../zone/zone.js';
import type { CharacterStats } from './character-stats.js';
import { MoveValidator } from './movement.js';
import { type Deadlines, restoreTimers } from './timers.js';
import { isRecent, REJOIN_SECONDS, visitOf, withArrival, withVisit } from './visits.js';

/** An unchanged character is saved again after this long, to keep the time of its last visit current. */
const REFRESH_MS = 10_000;

/** How long the join of a character that is still in memory waits to hear where else it has been. */
const ARRIVAL_WAIT_MS = 500;

/** A character that is in the world. It may have no socket, during its grace period. */
interface OnlineCharacter {
  moveValidator: MoveValidator;
  saved?: Visit;
  travels: boolean;
  deadlines: Deadlines;
  stats: CharacterStats;
}

interface RecentCharacter {
  visit: Visit;
  maxHp: number;
  /** The stats that `statsOf` had given it. */
  derivedNames: string[];
  travels: boolean;
  moveValidator: MoveValidator;
  /** When its socket disconnected, and when it left the world, in seconds on the zone's clock. */
  droppedAt: number;
  leftAt: number;
}

/** What is known of a character that is about to join. */
export interface LastKnown {
  /** Its last stay in this zone. */
  visit?: Visit;
  /** Set if a transfer has brought it, or it has been in another zone since that stay. */
  arrival?: Arrival;
  /** True if it has ever been transferred. Its condition then follows it, or logging out of a dungeon would heal it. */
  travels?: boolean;
}

/** Who a client joins as, and how. */
export interface JoinDetails extends LastKnown {
  character: Character & { name: string };
  stats: CharacterStats;
  stream: StreamRequest;
  /** After a transfer on the same connection: where it stood in the zone that it has left. */
  from?: { x: number; y: number };
}

function needsSaving(visit: Visit, saved: Visit | undefined): boolean {
  if (!saved || visit.seenAt - saved.seenAt >= REFRESH_MS || visit.cooldown > saved.cooldown) return true;
  if (visit.timers || saved.timers) return true;
  return visit.hp !== saved.hp || visit.x !== saved.x || visit.y !== saved.y || visit.z !== saved.z;
}

/**
 * Adds characters to a zone, removes them, and saves their state, so that a player cannot escape, heal, travel or reset
 * a cooldown by reconnecting. A returning character is resumed from its grace period, restored from memory if it left
 * recently, or else loaded from the database. An instance stores no visits of its own.
 */
export class Characters {
  readonly #zone: RunningZone;
  readonly #name: string;
  readonly #lease: ZoneLease;
  readonly #ledgerQueue: LedgerQueue;
  readonly #instance: boolean;
  readonly #gracePeriods: GracePeriods;
  /** The character that was checkpointed longest ago comes first. */
  readonly #online = new Map<number, OnlineCharacter>();
  /** Those who left within the last minute, oldest first. */
  readonly #recent = new Map<number, RecentCharacter>();

  constructor(zone: RunningZone, lease: ZoneLease, ledgerQueue: LedgerQueue, instance: boolean) {
    this.#zone = zone;
    this.#name = zone.name;
    this.#lease = lease;
    this.#ledgerQueue = ledgerQueue;
    this.#instance = instance;
    this.#gracePeriods = new GracePeriods(zone);
  }

  moveValidatorOf(id: number): MoveValidator | undefined {
    return this.#online.get(id)?.moveValidator;
  }

  /** True if the character is in the world, and its condition follows it from zone to zone. */
  travels(id: number): boolean {
    return this.#online.get(id)?.travels ?? false;
  }

  /** True if the character is in a fight here, with or without a socket, or has died in its grace period. */
  fights(id: number): boolean {
    const { world } = this.#zone;
    return this.#gracePeriods.has(id) || (world.player(id) !== undefined && world.inCombat(id));
  }

  /** What a character that is in the world takes along to another zone. */
  arrivalOf(player: Player, place: Arrival['place']): Arrival {
    const { deadlines = new Map() } = this.#online.get(player.id as number) ?? {};
    const { hp, cooldown, timers, seenAt } = visitOf(player, 0, deadlines);
    return { sentAt: seenAt, place, hp, cooldown, timers };
  }

  /** Returns a character's saved state. It needs the database only if the character is not in memory. */
  async lastKnown(id: number): Promise<LastKnown> {
    const { epoch } = this.#lease;
    const online = this.#online.get(id);
    const player = online && this.#zone.world.player(id);
    if (player) return { visit: visitOf(player, epoch as number, online.deadlines), travels: online.travels };
    const queue = this.#ledgerQueue;
    const recent = this.#findRecent(id)?.visit;
    const elsewhere = Promise.all([
      queue.ledger.arrival(this.#name, id),
      queue.visit(ANYWHERE.zone, ANYWHERE.epoch, id),
    ]);
    const [visit, [sent, condition] = []] = await Promise.all([
      recent ?? (this.#instance ? undefined : queue.visit(this.#name, epoch, id)),
      recent ? withTimeout(ARRIVAL_WAIT_MS, elsewhere).catch(() => undefined) : elsewhere,
    ]);
    const seenAt = visit?.seenAt ?? 0;
    if (sent && sent.sentAt > seenAt && isRecent(sent.sentAt)) return { visit, arrival: sent };
    if (!condition || condition.seenAt <= seenAt) return { visit, travels: condition !== undefined };
    const { hp, cooldown, timers } = condition;
    return { visit, arrival: { sentAt: condition.seenAt, hp, cooldown, timers } };
  }

  /** `onJoined` runs once the character is in the world, before anything is sent to its socket. */
  join(socket: Socket, id: number, details: JoinDetails, onJoined: () => void): void {
    const { stats, visit, arrival, stream, from, travels = arrival !== undefined } = details;
    const { world } = this.#zone;
    if (arrival && this.#gracePeriods.has(id)) this.#gracePeriods.remove(id);
    const lingering = this.#gracePeriods.has(id) ? this.#online.get(id) : undefined;
    const recent = this.#findRecent(id);
    // What `statsOf` gave it when it was last here must not outlast the items that it came from.
    const derivedBefore = lingering?.stats.derivedNames ?? recent?.derivedNames ?? [];
    const character = { ...stats.underlying(derivedBefore, world.pack), ...details.character };
    if (this.#gracePeriods.has(id)) {
      const { name, x: _x, y: _y, z: _z, hp: _hp, cooldown: _cooldown, cooldowns: _cooldowns, ...given } = character;
      world.updatePlayer(id, given);
      if (lingering) lingering.stats = stats;
      this.#zone.rejoin(socket, id, name, stream, onJoined);
    } else {
      const returning = recent
        ? this.#withRecentState(character, recent)
        : withVisit(character, visit, world, this.#lease.epoch as number);
      // After the first minute, the HP that `authenticate` gives wins, as it does over a visit.
      const overrides = arrival && (isRecent(arrival.sentAt) || character.hp === undefined);
      const player = overrides ? withArrival(returning, arrival, world) : returning;
      this.#zone.join(socket, { ...player, id }, stream, onJoined);
      const moveValidator = recent?.moveValidator ?? new MoveValidator();
      const deadlines: Deadlines = new Map();
      this.#online.set(id, { moveValidator, travels: travels || recent?.travels === true, deadlines, stats });
      this.#recent.delete(id);
      this.#restoreTimers(id, recent?.visit ?? visit, arrival, deadlines);
      const { hp, maxHp } = world.player(id) as Player;
      // Damage too small to change its HP restarts the delay before regeneration, so that rejoining cannot skip that
      // delay.
      if (hp < maxHp && (recent || visit || arrival)) world.damagePlayer(id, Number.MIN_VALUE);
    }
    this.#gracePeriods.cancel(id);
    this.moveValidatorOf(id)?.confirm(from ?? (world.player(id) as Player));
    if (from) this.moveValidatorOf(id)?.noteForcedMove();
  }

  /** Call this when a character's socket has gone. Unless it goes `atOnce`, one in a fight gets a grace period. */
  leave(id: number, atOnce: boolean): void {
    const droppedAt = this.#zone.clock.seconds;
    const onLeft = (player: Player): void => this.#onLeft(id, player, droppedAt);
    if (atOnce) this.#gracePeriods.remove(id, onLeft);
    else this.#gracePeriods.drop(id, onLeft);
  }

  /** Forgets every character. It is for a takeover, when they may have played on another process since. */
  clear(): void {
    this.#online.clear();
    this.#gracePeriods.removeAll();
    this.#recent.clear();
  }

  /** Checks the next `count` characters, round-robin, and saves those that have changed. */
  checkpoint(count: number): void {
    const { epoch } = this.#lease;
    if (epoch === undefined) return;
    for (const [id, online] of [...this.#online].slice(0, count)) {
      const player = this.#zone.world.player(id);
      this.#online.delete(id);
      // The game may have removed the character from the world directly.
      if (!player && !this.#zone.broadcaster.clients.has(id)) continue;
      this.#online.set(id, online);
      const visit = player && visitOf(player, epoch, online.deadlines);
      if (!visit || !needsSaving(visit, online.saved)) continue;
      online.saved = visit;
      this.#save(id, visit, online);
    }
  }

  /** A transfer brings the statuses. Of two cooldowns for one skill, the longer holds. */
  #restoreTimers(id: number, visit: Visit | undefined, arrival: Arrival | undefined, deadlines: Deadlines): void {
    const { world } = this.#zone;
    if (visit?.timers)
      restoreTimers(world, id, arrival ? { ...visit.timers, statuses: [] } : visit.timers, visit.seenAt, deadlines);
    if (arrival?.timers) restoreTimers(world, id, arrival.timers, arrival.sentAt, deadlines);
  }

  #save(id: number, visit: Visit, { travels }: OnlineCharacter): void {
    const queue = this.#ledgerQueue;
    if (!this.#instance) queue.save({ zone: this.#name, epoch: visit.epoch, kind: 'visit', key: id, visit });
    if (travels) queue.save({ ...ANYWHERE, kind: 'visit', key: id, visit });
  }

  #onLeft(id: number, player: Player, droppedAt: number): void {
    const { epoch } = this.#lease;
    const online = this.#online.get(id);
    this.#online.delete(id);
    if (!online || epoch === undefined) return;
    const visit = visitOf(player, epoch, online.deadlines);
    this.#forgetOld();
    this.#recent.delete(id);
    this.#recent.set(id, {
      visit,
      maxHp: player.maxHp,
      derivedNames: online.stats.derivedNames,
      travels: online.travels,
      moveValidator: online.moveValidator,
      droppedAt,
      leftAt: this.#zone.clock.seconds,
    });
    this.#save(id, visit, online);
  }

  #findRecent(id: number): RecentCharacter | undefined {
    const recent = this.#recent.get(id);
    return recent && this.#zone.clock.seconds - recent.droppedAt <= REJOIN_SECONDS ? recent : undefined;
  }

  #withRecentState(character: Character, { visit, maxHp, leftAt }: RecentCharacter): Character {
    const { x, y, z, hp = maxHp } = visit;
    const cooldown = Math.max(0, visit.cooldown - (this.#zone.clock.seconds - leftAt));
    return { ...character, x, y, z, hp, maxHp: character.maxHp ?? maxHp, cooldown };
  }

  #forgetOld(): void {
    for (const [id, { leftAt }] of this.#recent) {
      if (this.#zone.clock.seconds - leftAt <= REJOIN_SECONDS) return;
      this.#recent.delete(id);
    }
  }
}
