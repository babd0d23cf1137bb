import type { Player, PlayerId, World } from '../../index.js';
import { type Health, type ServerEvent, type ServerPayloads, sentStatus } from '../../wire/events.js';
import { List } from '../../wire/frame.js';
import type { Body, ZoneClient } from './body.js';
import { type Broadcaster, jsonClients } from './broadcaster.js';
import { type GameClock, REPORT_INTERVAL } from './clock.js';
import type { InterestManager, VisibilityListener } from './interest-manager.js';
import { clipTexts } from './message-size.js';

/** A player who moves further between two frames than it could run in this many seconds has been teleported. */
const JUMP_SECONDS = 1.5;

/**
 * Rounds HP to whole points, so that regeneration sends one message for each point rather than one for each step. It
 * rounds up, so that a living player never shows 0.
 */
export function healthOf({ hp, maxHp }: Pick<Player, 'hp' | 'maxHp'>): Health {
  return { health: Math.min(Math.ceil(hp), maxHp), maxHealth: maxHp };
}

export function movedPayload({ id, name, x, y, z, health, maxHealth }: Body): ServerPayloads['player:moved'] {
  return { characterId: id, characterName: name, x, y, z, health, maxHealth, timestamp: Date.now() };
}

/** False for a player with something that those who come to see it must be told of. */
export function isPlain({ statuses, faction }: Player): boolean {
  return statuses.length === 0 && faction === 'players';
}

/** What a client takes for granted until it gets `player:stats`. */
export function usualStats({ speed }: Player): ZoneClient['stats'] {
  return { speed, speedFactor: 1, skills: [] };
}

/** Sends clients the positions and health of the players in their view. */
export class PlayerSync implements VisibilityListener {
  /**
   * Frames always include players. JSON clients get player events only if this is true, because a game that uses
   * `attachZone` sends its own.
   */
  sendToJsonClients = false;
  readonly #world: World;
  readonly #interest: InterestManager;
  readonly #broadcaster: Broadcaster;
  readonly #clock: GameClock;

  constructor(world: World, interest: InterestManager, broadcaster: Broadcaster, clock: GameClock) {
    this.#world = world;
    this.#interest = interest;
    this.#broadcaster = broadcaster;
    this.#clock = clock;
    interest.listeners[List.players] = this;
  }

  /** Shows a new client the players near it, ending with itself, and shows its player to them. */
  add(client: ZoneClient): void {
    client.body.nextReportAt = this.#clock.after(REPORT_INTERVAL + 1 / this.#world.pack.tickRate);
    this.#interest.showNearby(client, List.players);
    this.#interest.show(client.body);
  }

  remove({ body }: ZoneClient): void {
    this.#send(body.watchers, 'player:left', { characterId: body.id, characterName: body.name });
    this.#interest.remove(body);
  }

  enter(client: ZoneClient, body: Body): void {
    if (client.stream) client.stream.add(this.#broadcaster.enterNotice(body, client.stream.version));
    else {
      const { id, health, maxHealth } = body;
      if (body !== client.body) this.#send([client], 'player:moved', movedPayload(body));
      this.#send([client], 'combat:health_update', { characterId: id, health, maxHealth });
    }
    const player = body.plain ? undefined : this.#world.player(body.id);
    if (!player) return;
    const { id: characterId, statuses, faction } = player;
    for (const status of statuses) this.#send([client], 'status:added', { characterId, ...sentStatus(status) });
    if (faction !== 'players') this.#send([client], 'faction:changed', { characterId, faction });
  }

  exit(client: ZoneClient, { id, name }: Body): void {
    this.#send([client], 'player:left', { characterId: id, characterName: name });
  }

  /**
   * Sends an event to everyone who sees a player. The player itself gets it even while its frames are being dropped.
   */
  toWatchers<Event extends ServerEvent>(player: PlayerId, event: Event, payload: ServerPayloads[Event]): void {
    const client = this.#broadcaster.clients.get(player);
    if (!client) return;
    this.#send(client.body.watchers, event, payload);
    if (client.stream?.paused) client.socket?.emit<string>(event, clipTexts(payload));
  }

  /** Records that a player has been teleported. The caller sends the event for that. */
  jump(player: Player): Body | undefined {
    const body = this.#broadcaster.clients.get(player.id)?.body;
    if (!body) return undefined;
    body.moveTo(player.x, player.y, player.z);
    body.moved = false;
    body.markJump();
    return body;
  }

  /** Sends a player's health if it has changed. */
  health(id: PlayerId, player: Pick<Player, 'hp' | 'maxHp'>): void {
    const body = this.#broadcaster.clients.get(id)?.body;
    const { health, maxHealth } = healthOf(player);
    if (!body || (body.health === health && body.maxHealth === maxHealth)) return;
    body.setHealth(health, maxHealth);
    this.#send(body.watchers, 'combat:health_update', { characterId: id, health, maxHealth });
  }

  /** Syncs the changes that raise no event: the position, and regenerating health. It runs once a frame. */
  sample(client: ZoneClient, player: Player): void {
    const { body } = client;
    this.health(body.id, player);
    this.#sendStats(client, player);
    body.plain = isPlain(player);
    if ((player.x - body.x) ** 2 + (player.y - body.y) ** 2 > (player.speed * JUMP_SECONDS) ** 2) body.markJump();
    body.moveTo(player.x, player.y, player.z);

    const heard = this.sendToJsonClients && this.#interest.table.jsonWatchers[body.slot] > 0;
    if (!heard || !body.moved || !this.#clock.reached(body.nextReportAt)) return;
    body.moved = false;
    body.nextReportAt = this.#clock.after(REPORT_INTERVAL);
    const others = jsonClients(body.watchers).filter((other) => other !== client);
    if (others.length > 0) this.#send(others, 'player:moved', movedPayload(body));
  }

  #sendStats(client: ZoneClient, { speed, speedFactor, skills, cooldowns }: Player): void {
    const known = client.stats;
    const sameSkills = skills.length === known.skills.length && skills.every((id, at) => id === known.skills[at]);
    if (sameSkills && speed === known.speed && speedFactor === known.speedFactor) return;
    client.stats = { speed, speedFactor, skills };
    this.#send([client], 'player:stats', { speed, speedFactor, cooldowns });
  }

  #send<Event extends ServerEvent>(to: readonly ZoneClient[], event: Event, payload: ServerPayloads[Event]): void {
    this.#broadcaster.send(this.sendToJsonClients ? to : to.filter(({ stream }) => stream), event, payload);
  }
}
