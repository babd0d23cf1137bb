import type { Socket } from 'socket.io';
import type { Player } from '../../index.js';
import type { StreamRequest } from '../../wire/events.js';
import type { Tenure } from '../cluster/tenure.js';
import type { Character } from '../identity.js';
import type { Bookkeeper } from '../ledger/bookkeeper.js';
import type { Visit } from '../ledger/ledger.js';
import type { RunningZone } from '../zone/zone.js';
import { Lingering } from './lingering.js';
import { Pace } from './movement.js';
import { REJOIN_SECONDS, visitOf, withVisit } from './visits.js';

/** Milliseconds after which a character is stored again though nothing has changed, since that dates its visit. */
const REFRESH_MS = 10_000;

/** A character that is in the world, with a socket or without. */
interface Present {
  pace: Pace;
  saved?: Visit;
}

interface Absent {
  visit: Visit;
  maxHp: number;
  pace: Pace;
  /** When its socket went, and when it left the world, by the zone's clock. */
  droppedAt: number;
  leftAt: number;
}

/** Who a client joins as, and how. */
export interface Arrival {
  character: Character & { name: string };
  /** From `lastVisit`. */
  visit: Visit | undefined;
  stream: StreamRequest;
}

function isNews(visit: Visit, saved: Visit | undefined): boolean {
  if (!saved || visit.seenAt - saved.seenAt >= REFRESH_MS || visit.cooldown > saved.cooldown) return true;
  return visit.hp !== saved.hp || visit.x !== saved.x || visit.y !== saved.y || visit.z !== saved.z;
}

/**
 * The comings and goings of a zone's characters, so that reconnecting is no way to escape, heal, travel or swing sooner.
 * A character that comes back is still in its fight, or has just left and is remembered here, or is read from the ledger.
 */
export class Characters {
  readonly #zone: RunningZone;
  readonly #name: string;
  readonly #tenure: Tenure;
  readonly #books: Bookkeeper;
  readonly #lingering: Lingering;
  /** The one that was looked at longest ago comes first. */
  readonly #present = new Map<number, Present>();
  /** Those who left within the last minute, oldest first. */
  readonly #absent = new Map<number, Absent>();

  constructor(zone: RunningZone, tenure: Tenure, books: Bookkeeper) {
    this.#zone = zone;
    this.#name = zone.pack.name;
    this.#tenure = tenure;
    this.#books = books;
    this.#lingering = new Lingering(zone);
  }

  paceOf(id: number): Pace | undefined {
    return this.#present.get(id)?.pace;
  }

  /** What the ledger has of a character. It asks the database only about one that this process does not know. */
  async lastVisit(id: number): Promise<Visit | undefined> {
    const { epoch } = this.#tenure;
    const player = this.#present.has(id) && this.#zone.world.player(id);
    if (player) return visitOf(player, epoch as number);
    return this.#recall(id)?.visit ?? this.#books.visit(this.#name, epoch, id);
  }

  /** `greet` runs once the character is in the world, before its socket hears of anything. */
  join(socket: Socket, id: number, { character, visit, stream }: Arrival, greet: () => void): void {
    const { world } = this.#zone;
    if (this.#lingering.has(id)) {
      const { name, x: _x, y: _y, z: _z, hp: _hp, cooldown: _cooldown, ...stats } = character;
      world.updatePlayer(id, stats);
      this.#zone.rejoin(socket, id, name, stream, greet);
    } else {
      const absent = this.#recall(id);
      const player = absent
        ? this.#asItLeft(character, absent)
        : withVisit(character, visit, world, this.#tenure.epoch as number);
      this.#zone.join(socket, { ...player, id }, stream, greet);
      this.#present.set(id, { pace: absent?.pace ?? new Pace() });
      this.#absent.delete(id);
      const { hp, maxHp } = world.player(id) as Player;
      // A wound too small to count, so that coming back never cuts short the wait before regeneration.
      if (hp < maxHp && (absent || visit)) world.damagePlayer(id, Number.MIN_VALUE);
    }
    this.#lingering.cancel(id);
    this.paceOf(id)?.agree(world.player(id) as Player);
  }

  /** For a character whose socket has gone, or has joined elsewhere. */
  drop(id: number): void {
    const droppedAt = this.#zone.clock.seconds;
    this.#lingering.drop(id, (player) => this.#remember(id, player, droppedAt));
  }

  /** Forgets everyone. For a takeover: whoever was here has played elsewhere since. */
  clear(): void {
    this.#present.clear();
    this.#lingering.dismissAll();
    this.#absent.clear();
  }

  /** Looks at the next `count` characters in turn, and stores those that have changed. */
  checkpoint(count: number): void {
    const { epoch } = this.#tenure;
    if (epoch === undefined) return;
    for (const [id, present] of [...this.#present].slice(0, count)) {
      const player = this.#zone.world.player(id);
      this.#present.delete(id);
      // The game may have taken it out of the world.
      if (!player && !this.#zone.audience.members.has(id)) continue;
      this.#present.set(id, present);
      const visit = player && visitOf(player, epoch);
      if (!visit || !isNews(visit, present.saved)) continue;
      present.saved = visit;
      this.#save(id, visit);
    }
  }

  #save(id: number, visit: Visit): void {
    this.#books.save({ zone: this.#name, epoch: visit.epoch, kind: 'visit', key: id, visit });
  }

  #remember(id: number, player: Player, droppedAt: number): void {
    const { epoch } = this.#tenure;
    const present = this.#present.get(id);
    this.#present.delete(id);
    if (!present || epoch === undefined) return;
    const visit = visitOf(player, epoch);
    this.#forgetOld();
    this.#absent.delete(id);
    this.#absent.set(id, {
      visit,
      maxHp: player.maxHp,
      pace: present.pace,
      droppedAt,
      leftAt: this.#zone.clock.seconds,
    });
    this.#save(id, visit);
  }

  #recall(id: number): Absent | undefined {
    const absent = this.#absent.get(id);
    return absent && this.#zone.clock.seconds - absent.droppedAt <= REJOIN_SECONDS ? absent : undefined;
  }

  #asItLeft(character: Character, { visit, maxHp, leftAt }: Absent): Character {
    const { x, y, z, hp = maxHp } = visit;
    const cooldown = Math.max(0, visit.cooldown - (this.#zone.clock.seconds - leftAt));
    return { ...character, x, y, z, hp, maxHp: character.maxHp ?? maxHp, cooldown };
  }

  #forgetOld(): void {
    for (const [id, { leftAt }] of this.#absent) {
      if (this.#zone.clock.seconds - leftAt <= REJOIN_SECONDS) return;
      this.#absent.delete(id);
    }
  }
}
