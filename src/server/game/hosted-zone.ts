import type { Socket } from 'socket.io';
import { LIMITS, type PlayerId, type World } from '../../index.js';
import { LeaseGuard } from '../cluster/lease-guard.js';
import type { ZoneLease } from '../cluster/zone-lease.js';
import type { LedgerQueue } from '../ledger/ledger-queue.js';
import type { Logger } from '../logger.js';
import type { Rejections } from '../net/rejections.js';
import type { RunningZone } from '../zone/zone.js';
import { Characters, type JoinDetails, type LastKnown } from './characters.js';
import { CombatEvents } from './combat-events.js';
import { CombatRequests } from './combat-requests.js';
import type { LootNotifier } from './loot-notifier.js';
import { groundHeight } from './movement.js';
import type { Payouts } from './payouts.js';
import { PlayerEvents } from './player-events.js';
import { isCharacterId } from './rewards.js';
import type { StoredResidents } from './stored-residents.js';

/**
 * The interval between checkpoints. A crash can undo this much of characters' positions and HP, and of residents'
 * lasting wounds.
 */
const CHECKPOINT_MS = 1000;
/** How many characters one checkpoint covers. More than this take turns, which limits the load on the database. */
const CHECKPOINT_CHARACTERS = 200;

/** What all the zones of a server share. */
export interface ZoneServices {
  ledgerQueue: LedgerQueue;
  rejections: Rejections;
  lootNotifier: LootNotifier;
  payouts: Payouts;
  logger: Logger;
  onCorrected(zone: HostedZone): void;
}

/** How this process comes to run a zone. */
export interface Tenure {
  lease: ZoneLease;
  /** Missing on a standby, and in an instance. */
  residents?: StoredResidents;
  /** Set for an instance. */
  instance?: { admits(characterId: number): boolean };
}

/** A zone of `startServer`. It adds characters, their requests and their rewards to a `RunningZone`. */
export class HostedZone {
  readonly zone: RunningZone;
  /** The zone's name in the database and in URLs. */
  readonly name: string;
  readonly instance: Tenure['instance'];
  readonly lease: ZoneLease;
  readonly guard: LeaseGuard;
  readonly combat: CombatRequests;
  readonly characters: Characters;
  /** Set while its characters are being sent away, before it closes. */
  closing = false;
  readonly #services: ZoneServices;
  readonly #players: PlayerEvents;
  #checkpoints: NodeJS.Timeout | undefined;
  #residents: StoredResidents | undefined;
  /** True while the server applies a move that a client requested, as opposed to one that the game made. */
  #movingForClient = false;

  constructor(zone: RunningZone, services: ZoneServices, { lease, residents, instance }: Tenure) {
    const { ledgerQueue, rejections, payouts, logger } = services;
    this.zone = zone;
    this.name = zone.name;
    this.instance = instance;
    this.lease = lease;
    this.guard = new LeaseGuard(zone, lease, () => {
      logger.error({ zone: zone.name }, 'stopped the zone: its lease was not renewed in time');
    });
    this.combat = new CombatRequests(zone, ledgerQueue, rejections);
    this.#services = services;
    this.#players = new PlayerEvents(zone);
    this.characters = new Characters(zone, lease, ledgerQueue, instance !== undefined);
    this.#residents = residents;
    zone.stepper.follow((stepping) => this.#planCheckpoints(stepping));

    const combat = new CombatEvents(zone, this.#players);
    zone.on('damaged', (hit) => combat.swing(hit));
    zone.on('died', (death) => {
      // A game's commands can kill enemies in a standby's world. That world is discarded, so nothing is paid.
      if (lease.epoch !== undefined) payouts.pay(zone, { epoch: lease.epoch, residents: this.#residents }, death);
    });
    zone.on('pushed', ({ player, dx, dy, seconds }) => {
      this.characters.moveValidatorOf(player as number)?.allowPush({ dx, dy, seconds });
      zone.broadcaster.toPlayer(player, 'player:pushed', { dx, dy, seconds });
    });
    zone.on('spawned', ({ id }) => this.#residents?.spawned(zone.world, id));
    zone.amendReload = (edited) => {
      if (lease.epoch === undefined) return;
      this.#residents?.checkpoint(zone.world);
      this.#residents?.applyTo(edited, 'edit');
    };
    zone.afterEvent = (event) => combat.follow(event);
    zone.world.onCommand(({ call, args }) => {
      if (call !== 'movePlayer') return;
      // Clear the flag at once, because the game may react to this move with another, as a portal does.
      if (this.#movingForClient) this.#movingForClient = false;
      else this.#movedByGame(args[0]);
    });
  }

  /** True while this process holds the zone's lease. */
  get running(): boolean {
    return this.lease.holds();
  }

  /** Replaces the zone's state with that of `world`, after a takeover. */
  restart(world: World, residents: StoredResidents): void {
    this.characters.clear();
    this.#residents = residents;
    this.zone.world.restore(world.snapshot());
  }

  /** Returns the reason why the character cannot join, or `undefined` if it can. */
  refusal(characterId: number): string | undefined {
    const { world } = this.zone;
    if (!isCharacterId(characterId, world.pack)) {
      return `characterId must be a whole number from 1 to ${world.pack.firstId - 1}`;
    }
    if (this.closing || !this.running) return 'The zone is closed';
    if (this.instance?.admits(characterId) === false) return 'The zone is for another party';
    if (world.player(characterId))
      return this.#players.character(characterId) ? undefined : 'That characterId is taken';
    return world.players().length >= LIMITS.players ? 'The zone is full' : undefined;
  }

  /** True if the character is in the world. The game may have removed one that has joined. */
  has(characterId: number): boolean {
    return this.zone.world.player(characterId) !== undefined;
  }

  /** Loads the saved state that `join` needs. Rejects if the database does not answer. */
  lastKnown(characterId: number): Promise<LastKnown> {
    // How long ago the character left is read from the zone's clock, which lags while the zone sleeps.
    this.zone.stepper.wake();
    return this.characters.lastKnown(characterId);
  }

  /** If `unexpected`, the client did not ask for this zone, and is told its name. */
  join(socket: Socket, characterId: number, details: JoinDetails, unexpected: boolean): void {
    const where = unexpected ? { zone: this.name, instance: this.instance !== undefined } : undefined;
    this.zone.stepper.wake();
    this.characters.join(socket, characterId, details, () => this.#players.enter(characterId, where));
  }

  /** Call this when a character's socket is gone. */
  forgetRequests(characterId: number): void {
    this.#services.ledgerQueue.forget(characterId);
  }

  move(characterId: number, wanted: { x: number; y: number; z?: number | null }): void {
    const { world, broadcaster } = this.zone;
    const player = world.player(characterId);
    const moveValidator = this.characters.moveValidatorOf(characterId);
    if (!player?.alive || !moveValidator) return;
    const goal = { x: wanted.x, y: wanted.y, z: wanted.z ?? player.z };
    // On a mesh, a client that sends no height follows the ground.
    if (typeof wanted.z !== 'number' && world.pack.navmesh) goal.z = groundHeight(world, goal);
    if (moveValidator.isStale(player, goal)) return;
    const { x, y, z } = moveValidator.walk(world, player, goal);
    this.#moveForClient(characterId, x, y, z);
    if (x === goal.x && y === goal.y && z === goal.z) return;
    this.#services.onCorrected(this);
    broadcaster.toPlayer(characterId, 'player:corrected', { x, y, z });
  }

  respawn(characterId: number): void {
    const { world } = this.zone;
    if (world.player(characterId)?.alive) {
      this.combat.refuse(characterId, 'You are not dead');
      return;
    }
    this.zone.flush();
    const { x, y, z } = world.pack.player.start;
    world.revivePlayer(characterId);
    this.#moveForClient(characterId, x, y, z);
    this.#players.respawned(characterId);
  }

  loadInventory(characterId: number): void {
    this.#services.lootNotifier.loadInventory(characterId);
  }

  /** Stops the world, and queues a final checkpoint. */
  close(): void {
    this.closing = true;
    this.zone.close();
    this.#checkpoint(Infinity);
  }

  /** A zone that is not stepping changes nothing by itself, so it needs only one last checkpoint. */
  #planCheckpoints(stepping: boolean): void {
    const checkpoint = (): unknown => this.running && this.#checkpoint(CHECKPOINT_CHARACTERS);
    // Deferred, because a takeover stops the steps before it has replaced the world.
    if (!stepping && this.#checkpoints) queueMicrotask(() => this.zone.closed || checkpoint());
    clearInterval(this.#checkpoints);
    this.#checkpoints = stepping ? setInterval(checkpoint, CHECKPOINT_MS) : undefined;
  }

  #checkpoint(characters: number): void {
    if (this.lease.epoch === undefined) return;
    this.characters.checkpoint(characters);
    this.#residents?.checkpoint(this.zone.world);
  }

  #moveForClient(characterId: number, x: number, y: number, z: number): void {
    this.characters.moveValidatorOf(characterId)?.confirm({ x, y });
    this.#movingForClient = true;
    try {
      this.zone.world.movePlayer(characterId, x, y, z);
    } finally {
      this.#movingForClient = false;
    }
  }

  /**
   * Tells a client that the game has moved its character, as by a knockback or a portal. Otherwise the client's next
   * position would undo the move.
   */
  #movedByGame(id: PlayerId): void {
    const character = this.#players.character(id);
    if (!character) return;
    const { x, y, z } = character;
    this.characters.moveValidatorOf(character.id)?.noteForcedMove();
    this.zone.broadcaster.toPlayer(id, 'player:corrected', { x, y, z });
  }
}
