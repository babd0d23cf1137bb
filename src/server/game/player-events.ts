import type { Player } from '../../index.js';
import { healthOf, movedPayload } from '../zone/player-sync.js';
import type { RunningZone } from '../zone/zone.js';

/** What the server says of characters, beyond the places and health that the zone reports by itself. */
export class PlayerEvents {
  readonly #zone: RunningZone;

  constructor(zone: RunningZone) {
    this.#zone = zone;
    zone.players.sendToJsonClients = true;
  }

  /** The character behind a player id. Undefined for a player that the game added to the world by itself. */
  character(id: unknown): (Player & { id: number; name: string }) | undefined {
    if (typeof id !== 'number') return undefined;
    const name = this.#zone.broadcaster.nameOf(id);
    const player = name === undefined ? undefined : this.#zone.world.player(id);
    return player && Object.assign(player, { id, name: name as string });
  }

  enter(characterId: number): void {
    const { x, y, z } = this.#zone.world.player(characterId) as Player;
    this.#zone.broadcaster.toPlayer(characterId, 'player:joined', { success: true, characterId, x, y, z });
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
