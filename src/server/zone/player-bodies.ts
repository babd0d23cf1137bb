import type { Player, PlayerId, World } from '../../index.js';
import type { Health, ServerEvent, ServerPayloads } from '../../wire/events.js';
import { List } from '../../wire/frame.js';
import { type Audience, eventClients } from './audience.js';
import type { Body, Member } from './body.js';
import { type GameClock, REPORT_INTERVAL } from './clock.js';
import { clipTexts } from './message-size.js';
import type { Herald, Views } from './views.js';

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
export class PlayerBodies implements Herald {
  /** Frames always hold players. JSON clients hear of them only if this is set: a game has its own events for that. */
  announced = false;
  readonly #world: World;
  readonly #views: Views;
  readonly #audience: Audience;
  readonly #clock: GameClock;

  constructor(world: World, views: Views, audience: Audience, clock: GameClock) {
    this.#world = world;
    this.#views = views;
    this.#audience = audience;
    this.#clock = clock;
    views.heralds[List.players] = this;
  }

  /** Shows a newcomer the players near it, itself last, and shows it to them. */
  add(member: Member): void {
    member.body.nextReportAt = this.#clock.after(REPORT_INTERVAL + 1 / this.#world.pack.tickRate);
    this.#views.introduce(member, List.players);
    this.#views.show(member.body);
  }

  remove({ body }: Member): void {
    this.#send(body.watchers, 'player:left', { characterId: body.id, characterName: body.name });
    this.#views.remove(body);
  }

  enter(member: Member, body: Body): void {
    if (member.stream) member.stream.add(this.#audience.entry(body));
    else {
      const { id, health, maxHealth } = body;
      if (body !== member.body) this.#send([member], 'player:moved', movedPayload(body));
      this.#send([member], 'combat:health_update', { characterId: id, health, maxHealth });
    }
  }

  exit(member: Member, { id, name }: Body): void {
    this.#send([member], 'player:left', { characterId: id, characterName: name });
  }

  /** To the player itself, which gets it even if its frames are being dropped, and to all who see it. */
  toWatchers<Event extends ServerEvent>(player: PlayerId, event: Event, payload: ServerPayloads[Event]): void {
    const member = this.#audience.members.get(player);
    if (!member) return;
    this.#send(member.body.watchers, event, payload);
    if (member.stream?.paused) member.socket?.emit<string>(event, clipTexts(payload));
  }

  /** Notes that a player has been put somewhere, which the caller announces. */
  jump(player: Player): Body | undefined {
    const body = this.#audience.members.get(player.id)?.body;
    if (!body) return undefined;
    body.moveTo(player.x, player.y, player.z);
    body.displaced = false;
    body.markJump();
    return body;
  }

  /** Sends a player's health if it is news. */
  health(id: PlayerId, player: Pick<Player, 'hp' | 'maxHp'>): void {
    const body = this.#audience.members.get(id)?.body;
    const { health, maxHealth } = healthOf(player);
    if (!body || (body.health === health && body.maxHealth === maxHealth)) return;
    body.setHealth(health, maxHealth);
    this.#send(body.watchers, 'combat:health_update', { characterId: id, health, maxHealth });
  }

  /** Reads what changes with no event: the place, and regenerating health. */
  sample(member: Member, player: Player): void {
    const { body } = member;
    this.health(body.id, player);
    if ((player.x - body.x) ** 2 + (player.y - body.y) ** 2 > (player.speed * JUMP_SECONDS) ** 2) body.markJump();
    body.moveTo(player.x, player.y, player.z);

    const heard = this.announced && this.#views.table.eventWatchers[body.slot] > 0;
    if (!heard || !body.displaced || !this.#clock.reached(body.nextReportAt)) return;
    body.displaced = false;
    body.nextReportAt = this.#clock.after(REPORT_INTERVAL);
    const others = eventClients(body.watchers).filter((other) => other !== member);
    if (others.length > 0) this.#send(others, 'player:moved', movedPayload(body));
  }

  #send<Event extends ServerEvent>(to: readonly Member[], event: Event, payload: ServerPayloads[Event]): void {
    this.#audience.send(this.announced ? to : to.filter(({ stream }) => stream), event, payload);
  }
}
