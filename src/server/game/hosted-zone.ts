import type { Socket } from 'socket.io';
import { aspdOfInterval, LIMITS, type Player, type PlayerId, type WorldEvent } from '../../index.js';
import type { StreamRequest } from '../../wire/events.js';
import type { Tenure } from '../cluster/tenure.js';
import type { Character } from '../identity.js';
import type { Bookkeeper } from '../ledger/bookkeeper.js';
import type { Drops } from '../net/drops.js';
import type { RunningZone } from '../zone/zone.js';
import { Absences } from './absences.js';
import { CombatFeed } from './combat-feed.js';
import type { Courier } from './courier.js';
import { Pace } from './movement.js';
import { PlayerFeed } from './player-feed.js';
import { grantsOf, isCharacterId, lootItems } from './rewards.js';

const REFUSALS = {
  'unknown-enemy': 'Enemy not found',
  'enemy-dead': 'Enemy is already dead',
  'player-dead': 'You are dead',
  immune: 'Enemy cannot be attacked right now',
} as const;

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
  readonly #absences: Absences;
  readonly #paces = new Map<number, Pace>();
  #sequence = 0;
  /** True if the next move is one that its client asked for. */
  #obeying = false;

  constructor(zone: RunningZone, hosting: Hosting) {
    this.zone = zone;
    this.name = zone.pack.name;
    this.#hosting = hosting;
    this.#players = new PlayerFeed(zone);
    this.#absences = new Absences(zone.clock);

    const combat = new CombatFeed(zone, this.#players);
    zone.on('damaged', (hit) => combat.swing(hit));
    zone.on('died', (death) => this.#reward(death));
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

  /** Becomes the world of a snapshot. Whoever left the old one has played elsewhere since. */
  restart(snapshot: Uint8Array): void {
    this.#absences.clear();
    this.zone.world.restore(snapshot);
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

  /** One who has just left comes back as it was, wherever `character` would put it. */
  join(socket: Socket, id: number, character: Character & { name: string }, stream: StreamRequest): void {
    const { pace = new Pace(), ...kept } = this.#absences.recall(id) ?? {};
    const player = { ...character, ...kept, id };
    player.maxHp = character.maxHp ?? player.maxHp;
    this.zone.join(socket, player, stream, () => this.#players.enter(id));
    this.#paces.set(id, pace);
    pace.agree(this.zone.world.player(id) as Player);
  }

  leave(characterId: number): void {
    const player = this.zone.world.player(characterId);
    if (player) this.#absences.remember(characterId, player, this.#paces.get(characterId) as Pace);
    this.#paces.delete(characterId);
    this.#hosting.books.forget(characterId);
    this.zone.leave(characterId);
  }

  move(characterId: number, wanted: { x: number; y: number; z?: number | null }): void {
    const { world, audience } = this.zone;
    const player = world.player(characterId);
    if (!player?.alive) return;
    const goal = { x: wanted.x, y: wanted.y, z: wanted.z ?? player.z };
    const pace = this.#paces.get(characterId) as Pace;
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

  #obey(characterId: number, x: number, y: number, z: number): void {
    this.#paces.get(characterId)?.agree({ x, y });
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
    this.#paces.get(character.id)?.force();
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
    if (grants.length === 0 && !respawn) return;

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
