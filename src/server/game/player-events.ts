import type { Player } from '../../index.js';
import type { ServerPayloads } from '../../wire/events.js';
import { healthOf, movedPayload } from '../zone/player-sync.js';
import type { RunningZone } from '../zone/zone.js';

/** Sends the events for a character's join and respawn. The zone itself syncs positions and health. */
export class PlayerEvents {
  readonly #zone: RunningZone;

  constructor(zone: RunningZone) {
    this.#zone = zone;
    zone.players.sendToJsonClients = true;
  }

  /**
   * Returns the character with that player id, or `undefined` for a player that the game added to the world directly.
   */
  character(id: unknown): (Player & { id: number; name: string }) | undefined {
    if (typeof id !== 'number') return undefined;
    const name = this.#zone.broadcaster.nameOf(id);
    const player = name === undefined ? undefined : this.#zone.world.player(id);
    return player && Object.assign(player, { id, name: name as string });
  }

  /** `where` names the zone, for a client that did not ask for this one. */
  enter(characterId: number, where?: Pick<ServerPayloads['player:joined'], 'zone' | 'instance'>): void {
    const { x, y, z } = this.#zone.world.player(characterId) as Player;
    this.#zone.broadcaster.toPlayer(characterId, 'player:joined', { success: true, characterId, x, y, z, ...where });
  }

  respawned(characterId: number): void {
    const { players } = this.#zone;
    const character = this.character(characterId);
    const body = character && players.jump(character);
    if (!body) return;
    players.toWatchers(characterId, 'combat:respawn', {
      ...movedPayload(body),
      ...healthOf(character),
      teleport: true,
    });
    players.health(characterId, character);
  }
}
