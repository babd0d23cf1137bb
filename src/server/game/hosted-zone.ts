import type { Socket } from 'socket.io';
import { aspdOfInterval, LIMITS, type Player, type PlayerId, type World, type WorldEvent } from '../../index.js';
import type { Tenure } from '../cluster/tenure.js';
import type { Bookkeeper } from '../ledger/bookkeeper.js';
import type { Visit } from '../ledger/ledger.js';
import type { Drops } from '../net/drops.js';
import type { RunningZone } from '../zone/zone.js';
import { type Arrival, Characters } from './characters.js';
import { CombatFeed } from './combat-feed.js';
import type { Courier } from './courier.js';
import { PlayerFeed } from './player-feed.js';
import { grantsOf, isCharacterId, lootItems } from './rewards.js';
import type { StoredResidents } from './stored-residents.js';

const REFUSALS = {
  'unknown-enemy': 'Enemy not found',
  'enemy-dead': 'Enemy is already dead',
  'player-dead': 'You are dead',
  immune: 'Enemy cannot be attacked right now',
} as const;

/** Between checkpoints: what a crash can undo of characters' places and HP, and of lasting wounds. */
const CHECKPOINT_MS = 1000;
/** Characters that one checkpoint looks at. A larger crowd takes turns, so that the database's load has a ceiling. */
const CHECKPOINT_CHARACTERS = 200;

export interface Hosting {
  tenure: Tenure;
  books: Bookkeeper;
  drops: Drops;
  courier: Courier;
}

/** A zone with the server's own game on top: characters, their requests, and their rewards. */
export class HostedZone {
  readonly zone: RunningZone;
  /** Its name in the ledger and in addresses, whatever a later pack is called. */
  readonly name: string;
  /** Moves that were cut short. */
  corrections = 0;
  readonly #hosting: Hosting;
  readonly #players: PlayerFeed;
  readonly #characters: Characters;
  readonly #checkpoints = setInterval(() => this.running && this.#checkpoint(CHECKPOINT_CHARACTERS), CHECKPOINT_MS);
  /** Undefined until this process first runs the zone. */
  #residents: StoredResidents | undefined;
  #sequence = 0;
  /** True if the next move is one that its client asked for. */
  #obeying = false;

  constructor(zone: RunningZone, hosting: Hosting, residents: StoredResidents | undefined) {
    this.zone = zone;
    this.name = zone.pack.name;
    this.#hosting = hosting;
    this.#players = new PlayerFeed(zone);
    this.#characters = new Characters(zone, hosting.tenure, hosting.books);
    this.#residents = residents;

    const combat = new CombatFeed(zone, this.#players);
    zone.on('damaged', (hit) => combat.swing(hit));
    zone.on('died', (death) => this.#reward(death));
    zone.on('spawned', ({ id }) => this.#residents?.spawned(zone.world, id));
    zone.amendReload = (edited) => {
      if (hosting.tenure.epoch === undefined) return;
      this.#residents?.checkpoint(zone.world);
      this.#residents?.applyTo(edited, 'edit');
    };
    zone.afterEvent = (event) => combat.follow(event);
    zone.world.onCommand(({ call, args }) => {
      if (call !== 'movePlayer') return;
      // The game may answer the client's move with one of its own, as a portal does.
      if (this.#obeying) this.#obeying = false;
      else this.#movedByGame(args[0]);
    });
  }

  /** False while another process has the zone, or may have. */
  get running(): boolean {
    return this.#hosting.tenure.holds();
  }

  /** Becomes a copy of `world`, for a new run of the zone. */
  restart(world: World, residents: StoredResidents): void {
    this.#characters.clear();
    this.#residents = residents;
    this.zone.world.restore(world.snapshot());
  }

  /** Why the character cannot join, if it cannot. */
  refusal(characterId: number): string | undefined {
    const { world } = this.zone;
    if (!isCharacterId(characterId, world.pack)) {
      return `characterId must be a whole number from 1 to ${world.pack.firstId - 1}`;
    }
    if (world.player(characterId))
      return this.#players.character(characterId) ? undefined : 'That characterId is taken';
    return world.players().length >= LIMITS.players ? 'The zone is full' : undefined;
  }

  /** False for a character that has joined, if the game has since taken it out of the world. */
  has(characterId: number): boolean {
    return this.zone.world.player(characterId) !== undefined;
  }

  /** What `join` needs from the ledger. Rejects if the database does not answer. */
  lastVisit(characterId: number): Promise<Visit | undefined> {
    return this.#characters.lastVisit(characterId);
  }

  join(socket: Socket, characterId: number, arrival: Arrival): void {
    this.#characters.join(socket, characterId, arrival, () => this.#players.enter(characterId));
  }

  /** Parts a character from its socket. It stays in the world for a while if it is in a fight. */
  leave(characterId: number): void {
    this.#hosting.books.forget(characterId);
    this.#characters.drop(characterId);
  }

  move(characterId: number, wanted: { x: number; y: number; z?: number | null }): void {
    const { world, audience } = this.zone;
    const player = world.player(characterId);
    const pace = this.#characters.paceOf(characterId);
    if (!player?.alive || !pace) return;
    const goal = { x: wanted.x, y: wanted.y, z: wanted.z ?? player.z };
    if (pace.isStale(player, goal)) return;
    const { x, y, z } = pace.walk(world, player, goal);
    this.#obey(characterId, x, y, z);
    if (x === goal.x && y === goal.y && z === goal.z) return;
    this.corrections++;
    audience.toPlayer(characterId, 'player:corrected', { x, y, z });
  }

  attack(characterId: number, targetId: number): void {
    const { world, audience, enemies } = this.zone;
    if (this.#hosting.books.full) {
      this.#hosting.drops.note('ledger_full');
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
    audience.toPlayer(characterId, 'combat:auto_attack_started', {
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
    this.#obey(characterId, x, y, z);
    this.#players.respawned(characterId);
  }

  loadInventory(characterId: number): void {
    this.#hosting.courier.loadInventory(characterId);
  }

  refuse(characterId: number, message: string): void {
    this.zone.audience.toPlayer(characterId, 'combat:error', { message });
  }

  /** Stops the world, and hands its last state to the ledger. */
  close(): void {
    clearInterval(this.#checkpoints);
    this.zone.close();
    this.#checkpoint(Infinity);
  }

  #checkpoint(characters: number): void {
    if (this.#hosting.tenure.epoch === undefined) return;
    this.#characters.checkpoint(characters);
    this.#residents?.checkpoint(this.zone.world);
  }

  #obey(characterId: number, x: number, y: number, z: number): void {
    this.#characters.paceOf(characterId)?.agree({ x, y });
    this.#obeying = true;
    try {
      this.zone.world.movePlayer(characterId, x, y, z);
    } finally {
      this.#obeying = false;
    }
  }

  /** A dash, a knockback or a portal. Untold, the client would undo it with its next report. */
  #movedByGame(id: PlayerId): void {
    const character = this.#players.character(id);
    if (!character) return;
    const { x, y, z } = character;
    this.#characters.paceOf(character.id)?.force();
    this.zone.audience.toPlayer(id, 'player:corrected', { x, y, z });
  }

  #reward(death: WorldEvent<string, 'died'>): void {
    const { world, enemies } = this.zone;
    const { books, tenure, courier } = this.#hosting;
    const { epoch } = tenure;
    // The game's own commands can kill in a standby's world, which is nobody's.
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
    books.record(kill, (inventories) => {
      for (const [index, grant] of grants.entries()) {
        courier.deliver(inventories[index], grant.loot.length > 0 ? { ...enemy, items: lootItems(grant) } : undefined);
      }
    });
  }
}
