import type { Player } from '../../index.js';
import type { Health, Place, ServerPayloads } from '../../wire/events.js';
import type { RunningZone } from '../zone/zone.js';

/** The least time, in seconds, between two reports of a player's place. */
const MOVE_INTERVAL = 0.2;

/** A character as the others last heard of it. */
interface Reported extends Place, Health {
  name: string;
  nextMoveTick: number;
}

/** Whole points, so that regeneration is a message a point and not one a step. Rounded up: the living never show 0. */
function healthOf({ hp, maxHp }: Pick<Player, 'hp' | 'maxHp'>): Health {
  return { health: Math.min(Math.ceil(hp), maxHp), maxHealth: maxHp };
}

/** Tells a zone's characters where the others are, and how everyone's health stands. */
export class PlayerFeed {
  readonly #zone: RunningZone;
  readonly #reported = new Map<number, Reported>();
  readonly #ticksPerMove: number;

  constructor(zone: RunningZone) {
    this.#zone = zone;
    zone.follower = { afterSteps: () => this.sweep(), afterLeave: (id) => this.exit(id as number) };
    this.#ticksPerMove = Math.ceil(MOVE_INTERVAL * zone.world.pack.tickRate);
  }

  /** The character behind a player id. Undefined for a player that the game added to the world by itself. */
  character(id: unknown): (Player & { id: number; name: string }) | undefined {
    if (typeof id !== 'number') return undefined;
    const name = this.#reported.get(id)?.name;
    const player = name === undefined ? undefined : this.#zone.world.player(id);
    return player && { ...player, id, name: name as string };
  }

  enter(characterId: number, name: string): void {
    const { audience, world } = this.#zone;
    const player = world.player(characterId) as Player;
    const { x, y, z } = player;
    audience.toPlayer(characterId, 'player:joined', { success: true, characterId, x, y, z });
    for (const id of this.#reported.keys()) {
      const other = this.character(id);
      if (!other) continue;
      audience.toPlayer(characterId, 'player:moved', moved(id, other.name, other));
      audience.toPlayer(characterId, 'combat:health_update', { characterId: id, ...healthOf(other) });
    }
    const nextMoveTick = world.tick + this.#ticksPerMove + 1;
    this.#reported.set(characterId, { name, x, y, z, ...healthOf(player), nextMoveTick });
    audience.toOthers(characterId, 'player:moved', moved(characterId, name, player));
    audience.toAll('combat:health_update', { characterId, ...healthOf(player) });
  }

  exit(characterId: number): void {
    const characterName = this.#reported.get(characterId)?.name;
    if (characterName === undefined) return;
    this.#reported.delete(characterId);
    this.#zone.audience.toAll('player:left', { characterId, characterName });
  }

  respawned(characterId: number): void {
    const character = this.character(characterId);
    if (!character) return;
    const { name, x, y, z } = character;
    Object.assign(this.#reported.get(characterId) as Reported, { x, y, z });
    this.#zone.audience.toAll('combat:respawn', { ...moved(characterId, name, character), teleport: true });
    this.health(characterId, character);
  }

  /** Sends a character's health if it is news. */
  health(characterId: number, player: Pick<Player, 'hp' | 'maxHp'>): void {
    const reported = this.#reported.get(characterId);
    const now = healthOf(player);
    if (!reported || (reported.health === now.health && reported.maxHealth === now.maxHealth)) return;
    Object.assign(reported, now);
    this.#zone.audience.toAll('combat:health_update', { characterId, ...now });
  }

  /** Reports what changes with no event: places, and regenerating health. */
  sweep(): void {
    const { audience, world } = this.#zone;
    for (const [id, reported] of this.#reported) {
      const player = world.player(id);
      if (!player) continue;
      this.health(id, player);
      const { x, y, z } = player;
      if (world.tick < reported.nextMoveTick || (x === reported.x && y === reported.y && z === reported.z)) continue;
      Object.assign(reported, { x, y, z, nextMoveTick: world.tick + this.#ticksPerMove });
      audience.toOthers(id, 'player:moved', moved(id, reported.name, player));
    }
  }
}

function moved(characterId: number, characterName: string, player: Player): ServerPayloads['player:moved'] {
  const { x, y, z } = player;
  return { characterId, characterName, x, y, z, ...healthOf(player), timestamp: Date.now() };
}
