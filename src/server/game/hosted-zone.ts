import type { Socket } from 'socket.io';
import { aspdOfInterval, LIMITS, type Player, type PlayerId, type World, type WorldEvent } from '../../index.js';
import type { ZoneLease } from '../cluster/zone-lease.js';
import type { Visit } from '../ledger/ledger.js';
import type { LedgerQueue } from '../ledger/ledger-queue.js';
import type { Rejections } from '../net/rejections.js';
import type { RunningZone } from '../zone/zone.js';
import { Characters, type JoinDetails } from './characters.js';
import { CombatEvents } from './combat-events.js';
import type { LootNotifier } from './loot-notifier.js';
import { PlayerEvents } from './player-events.js';
import { grantsOf, isCharacterId, lootItems } from './rewards.js';
import type { StoredResidents } from './stored-residents.js';

const REFUSALS = {
  'unknown-enemy': 'Enemy not found',
  'enemy-dead': 'Enemy is already dead',
  'player-dead': 'You are dead',
  immune: 'Enemy cannot be attacked right now',
} as const;

/**
 * The interval between checkpoints. A crash can undo this much of characters' positions and HP, and of residents'
 * lasting wounds.
 */
const CHECKPOINT_MS = 1000;
/** How many characters one checkpoint covers. More than this take turns, which limits the load on the database. */
const CHECKPOINT_CHARACTERS = 200;

export interface ZoneServices {
  lease: ZoneLease;
  ledgerQueue: LedgerQueue;
  rejections: Rejections;
  lootNotifier: LootNotifier;
}

/** A zone of `startServer`. It adds characters, their requests and their rewards to a `RunningZone`. */
export class HostedZone {
  readonly zone: RunningZone;
  /** The zone's name in the database and in URLs. It does not change when a reloaded pack has another name. */
  readonly name: string;
  /** How many moves have been corrected, for the metrics. */
  corrections = 0;
  readonly #services: ZoneServices;
  readonly #players: PlayerEvents;
  readonly #characters: Characters;
  readonly #checkpoints = setInterval(() => this.running && this.#checkpoint(CHECKPOINT_CHARACTERS), CHECKPOINT_MS);
  /** Undefined until this process first runs the zone. */
  #residents: StoredResidents | undefined;
  #sequence = 0;
  /** True while the server applies a move that a client requested, as opposed to one that the game made. */
  #movingForClient = false;

  constructor(zone: RunningZone, services: ZoneServices, residents: StoredResidents | undefined) {
    this.zone = zone;
    this.name = zone.pack.name;
    this.#services = services;
    this.#players = new PlayerEvents(zone);
    this.#characters = new Characters(zone, services.lease, services.ledgerQueue);
    this.#residents = residents;

    const combat = new CombatEvents(zone, this.#players);
    zone.on('damaged', (hit) => combat.swing(hit));
    zone.on('died', (death) => this.#reward(death));
    zone.on('spawned', ({ id }) => this.#residents?.spawned(zone.world, id));
    zone.amendReload = (edited) => {
      if (services.lease.epoch === undefined) return;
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
    return this.#services.lease.holds();
  }

  /** Replaces the zone's state with that of `world`, after a takeover. */
  restart(world: World, residents: StoredResidents): void {
    this.#characters.clear();
    this.#residents = residents;
    this.zone.world.restore(world.snapshot());
  }

  /** Returns the reason why the character cannot join, or `undefined` if it can. */
  refusal(characterId: number): string | undefined {
    const { world } = this.zone;
    if (!isCharacterId(characterId, world.pack)) {
      return `characterId must be a whole number from 1 to ${world.pack.firstId - 1}`;
    }
    if (world.player(characterId))
      return this.#players.character(characterId) ? undefined : 'That characterId is taken';
    return world.players().length >= LIMITS.players ? 'The zone is full' : undefined;
  }

  /** True if the character is in the world. The game may have removed one that has joined. */
  has(characterId: number): boolean {
    return this.zone.world.player(characterId) !== undefined;
  }

  /** Loads the saved state that `join` needs. Rejects if the database does not answer. */
  lastVisit(characterId: number): Promise<Visit | undefined> {
    return this.#characters.lastVisit(characterId);
  }

  join(socket: Socket, characterId: number, arrival: JoinDetails): void {
    this.#characters.join(socket, characterId, arrival, () => this.#players.enter(characterId));
  }

  /** Call this when a character's socket is gone. If the character is in a fight, it stays for the grace period. */
  leave(characterId: number): void {
    this.#services.ledgerQueue.forget(characterId);
    this.#characters.drop(characterId);
  }

  move(characterId: number, wanted: { x: number; y: number; z?: number | null }): void {
    const { world, broadcaster } = this.zone;
    const player = world.player(characterId);
    const moveValidator = this.#characters.moveValidatorOf(characterId);
    if (!player?.alive || !moveValidator) return;
    const goal = { x: wanted.x, y: wanted.y, z: wanted.z ?? player.z };
    if (moveValidator.isStale(player, goal)) return;
    const { x, y, z } = moveValidator.walk(world, player, goal);
    this.#moveForClient(characterId, x, y, z);
    if (x === goal.x && y === goal.y && z === goal.z) return;
    this.corrections++;
    broadcaster.toPlayer(characterId, 'player:corrected', { x, y, z });
  }

  attack(characterId: number, targetId: number): void {
    const { world, broadcaster, enemies } = this.zone;
    if (this.#services.ledgerQueue.full) {
      this.#services.rejections.note('ledger_full');
      this.refuse(characterId, 'Attacks are paused until the server can save kills again');
      return;
    }
    this.zone.flush();
    const hidden = world.enemy(targetId) !== undefined && !this.zone.sees(characterId, targetId);
    const outcome = hidden ? 'unknown-enemy' : world.startAttack(characterId, targetId);
    this.zone.flush();
    if (outcome !== 'ok') {
      this.refuse(characterId, REFUSALS[outcome]);
      return;
    }
    const { attackRange, attackInterval } = world.player(characterId) as Player;
    broadcaster.toPlayer(characterId, 'combat:auto_attack_started', {
      targetId,
      targetName: enemies.nameOf(targetId),
      isEnemy: true,
      attackRange,
      aspd: Math.round(aspdOfInterval(attackInterval) * 1000) / 1000,
      attackIntervalMs: Math.round(attackInterval * 1000),
    });
  }

  stopAttack(characterId: number): void {
    this.zone.world.stopAttack(characterId);
    this.zone.flush();
  }

  respawn(characterId: number): void {
    const { world } = this.zone;
    if (world.player(characterId)?.alive) {
      this.refuse(characterId, 'You are not dead');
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

  refuse(characterId: number, message: string): void {
    this.zone.broadcaster.toPlayer(characterId, 'combat:error', { message });
  }

  /** Stops the world, and queues a final checkpoint. */
  close(): void {
    clearInterval(this.#checkpoints);
    this.zone.close();
    this.#checkpoint(Infinity);
  }

  #checkpoint(characters: number): void {
    if (this.#services.lease.epoch === undefined) return;
    this.#characters.checkpoint(characters);
    this.#residents?.checkpoint(this.zone.world);
  }

  #moveForClient(characterId: number, x: number, y: number, z: number): void {
    this.#characters.moveValidatorOf(characterId)?.confirm({ x, y });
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
    this.#characters.moveValidatorOf(character.id)?.noteForcedMove();
    this.zone.broadcaster.toPlayer(id, 'player:corrected', { x, y, z });
  }

  #reward(death: WorldEvent<string, 'died'>): void {
    const { world, enemies } = this.zone;
    const { ledgerQueue, lease, lootNotifier } = this.#services;
    const { epoch } = lease;
    // A game's commands can kill enemies in a standby's world. That world is discarded, so nothing is paid.
    if (epoch === undefined) return;
    const at = Date.now();
    const grants = grantsOf(death, world.pack);
    const { key, respawnIn = 0 } = death;
    const respawn = key === undefined ? undefined : { key, at: at + Math.ceil(respawnIn * 1000) };
    if (respawn) this.#residents?.died(respawn.key, at, respawn.at);
    else if (grants.length === 0) return;

    const enemy = { enemyId: death.id, enemyName: enemies.nameOf(death.id), zone: this.name };
    const kill = {
      zone: this.name,
      epoch,
      sequence: ++this.#sequence,
      enemyType: death.type,
      at,
      grants,
      respawn,
    };
    ledgerQueue.record(kill, (inventories) => {
      for (const [index, grant] of grants.entries()) {
        lootNotifier.deliver(
          inventories[index],
          grant.loot.length > 0 ? { ...enemy, items: lootItems(grant) } : undefined,
        );
      }
    });
  }
}
