import type { Player, PlayerId, World } from '../../index.js';
import type { Health, ServerEvent, ServerPayloads } from '../../wire/events.js';
import { List } from '../../wire/frame.js';
import type { Body, ZoneClient } from './body.js';
import { type Broadcaster, jsonClients } from './broadcaster.js';
import { type GameClock, REPORT_INTERVAL } from './clock.js';
import type { InterestManager, VisibilityListener } from './interest-manager.js';
import { clipTexts } from './message-size.js';

/** A player who covers this many seconds of running between two frames has been put there. */
const JUMP_SECONDS = 1.5;

/** Whole points, so that regeneration is a message a point and not one a step. Rounded up: the living never show 0. */
export function healthOf({ hp, maxHp }: Pick<Player, 'hp' | 'maxHp'>): Health {
  return { health: Math.min(Math.ceil(hp), maxHp), maxHealth: maxHp };
}

export function movedPayload({ id, name, x, y, z, health, maxHealth }: Body): ServerPayloads['player:moved'] {
  return { characterId: id, characterName: name, x, y, z, health, maxHealth, timestamp: Date.now() };
}

/** Tells members where the players in their view are, and how their health stands. */
export class PlayerSync implements VisibilityListener {
  /** Frames always hold players. JSON clients hear of them only if this is set: a game has its own events for that. */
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

  /** Shows a newcomer the players near it, itself last, and shows it to them. */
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
  }

  exit(client: ZoneClient, { id, name }: Body): void {
    this.#send([client], 'player:left', { characterId: id, characterName: name });
  }

  /** To the player itself, which gets it even if its frames are being dropped, and to all who see it. */
  toWatchers<Event extends ServerEvent>(player: PlayerId, event: Event, payload: ServerPayloads[Event]): void {
    const client = this.#broadcaster.clients.get(player);
    if (!client) return;
    this.#send(client.body.watchers, event, payload);
    if (client.stream?.paused) client.socket?.emit<string>(event, clipTexts(payload));
  }

  /** Notes that a player has been put somewhere, which the caller announces. */
  jump(player: Player): Body | undefined {
    const body = this.#broadcaster.clients.get(player.id)?.body;
    if (!body) return undefined;
    body.moveTo(player.x, player.y, player.z);
    body.moved = false;
    body.markJump();
    return body;
  }

  /** Sends a player's health if it is news. */
  health(id: PlayerId, player: Pick<Player, 'hp' | 'maxHp'>): void {
    const body = this.#broadcaster.clients.get(id)?.body;
    const { health, maxHealth } = healthOf(player);
    if (!body || (body.health === health && body.maxHealth === maxHealth)) return;
    body.setHealth(health, maxHealth);
    this.#send(body.watchers, 'combat:health_update', { characterId: id, health, maxHealth });
  }

  /** Reads what changes with no event: the place, and regenerating health. */
  sample(client: ZoneClient, player: Player): void {
    const { body } = client;
    this.health(body.id, player);
    if ((player.x - body.x) ** 2 + (player.y - body.y) ** 2 > (player.speed * JUMP_SECONDS) ** 2) body.markJump();
    body.moveTo(player.x, player.y, player.z);

    const heard = this.sendToJsonClients && this.#interest.table.jsonWatchers[body.slot] > 0;
    if (!heard || !body.moved || !this.#clock.reached(body.nextReportAt)) return;
    body.moved = false;
    body.nextReportAt = this.#clock.after(REPORT_INTERVAL);
    const others = jsonClients(body.watchers).filter((other) => other !== client);
    if (others.length > 0) this.#send(others, 'player:moved', movedPayload(body));
  }

  #send<Event extends ServerEvent>(to: readonly ZoneClient[], event: Event, payload: ServerPayloads[Event]): void {
    this.#broadcaster.send(this.sendToJsonClients ? to : to.filter(({ stream }) => stream), event, payload);
  }
}
