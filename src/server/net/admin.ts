import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Explanation, World } from '../../index.js';
import { messageOf, ServerError } from '../errors.js';
import type { HostedZone } from '../game/hosted-zone.js';
import type { Sessions } from '../game/sessions.js';
import type { ItemHistory, Ledger } from '../ledger/ledger.js';
import type { Logger } from '../logger.js';
import type { Rejections } from './rejections.js';

const SHORTEST_SAFE_SECRET = 16;

/** What each admin route answers, by the name of the command that uses it. */
export interface AdminAnswers {
  zones: {
    zone: string;
    state: 'running' | 'asleep' | 'standby';
    instance: boolean;
    players: number;
    enemies: number;
  }[];
  players: { characterId: number; name: string; zone: string; x: number; y: number; hp: number; maxHp: number }[];
  residents: { id: number; key: string; type: string; respawnIn?: number }[];
  explain: Explanation;
  respawn: { id: number; key: string | undefined };
  kick: { characterId: number };
  why: ItemHistory;
}

interface Subjects {
  zones: ReadonlyMap<string, HostedZone>;
  sessions: Sessions;
  ledger: Ledger;
  rejections: Rejections;
  logger: Logger;
}

/** Ends a request with an HTTP status and a message for the operator. */
class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function characterIn(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new Refusal(400, `"${text}" is not a character's id`);
}

/** An enemy is named by its id, or a resident by its key. */
function enemyIn(world: World, text: string): Explanation {
  const id = world.residents().find(({ key }) => key === text)?.id ?? (/^\d+$/.test(text) ? Number(text) : -1);
  const explanation = world.explain(id);
  if (explanation.state === 'unknown') throw new Refusal(404, `The zone has no enemy with the id or key "${text}"`);
  return explanation;
}

/** Returns the secret, or `undefined` if the admin routes are off. */
export function readAdminSecret(given: string | undefined, logger: Logger): string | undefined {
  const secret = given ?? process.env.MOBWRIGHT_ADMIN_SECRET;
  if (secret === undefined) return undefined;
  if (typeof secret !== 'string' || !/^[ -~]+$/.test(secret.trim())) {
    const rule = 'must be ASCII text, and not empty. Give it a secret, or unset it.';
    throw new ServerError('options', `MOBWRIGHT_ADMIN_SECRET (in code, adminSecret) ${rule}`);
  }
  if (secret.length < SHORTEST_SAFE_SECRET) {
    logger.warn({}, `the admin secret is under ${SHORTEST_SAFE_SECRET} characters, and could be guessed`);
  }
  return secret.trim();
}

/** The routes under `/admin/`. */
export class AdminRoutes {
  readonly #expected: Buffer;
  readonly #subjects: Subjects;
  /** By method and path. A `*` stands for one part of the path, which is passed on. */
  readonly #routes: Record<string, (...parts: string[]) => unknown> = {
    'GET zones': () => this.#zones(),
    'GET players': () => this.#players(),
    'GET zones/*/residents': (zone) => this.#residents(this.#world(zone)),
    'GET zones/*/enemies/*': (zone, enemy) => enemyIn(this.#world(zone), enemy),
    'POST zones/*/enemies/*/respawn': (zone, enemy) => this.#respawn(this.#world(zone), enemy),
    'POST players/*/kick': (character) => this.#kick(characterIn(character)),
    'GET characters/*/items/*': (character, item) => this.#subjects.ledger.history(characterIn(character), item),
  };

  constructor(secret: string, subjects: Subjects) {
    this.#expected = digest(`Bearer ${secret}`);
    this.#subjects = subjects;
  }

  /** `parts` are those of the path after `/admin/`, decoded. The promise never rejects. */
  async answer(
    { method, headers, socket }: IncomingMessage,
    parts: string[],
  ): Promise<[status: number, body: unknown]> {
    const { rejections, logger } = this.#subjects;
    const address = socket.remoteAddress;
    if (!timingSafeEqual(digest(headers.authorization ?? ''), this.#expected)) {
      rejections.note('admin_refused', { address });
      return [401, { error: 'The admin secret is wrong' }];
    }
    // Names and fixed words alternate in every path.
    const route = this.#routes[`${method} ${parts.map((part, index) => (index % 2 ? '*' : part)).join('/')}`];
    if (!route) return [404, { error: 'There is no such admin route' }];
    try {
      const body = await route(...parts.filter((_, index) => index % 2));
      if (method === 'POST') {
        const zone = parts[0] === 'zones' ? parts[1] : undefined;
        logger.info({ action: parts.at(-1), zone, ...(body as object), address }, 'an admin made a change');
      }
      return [200, body];
    } catch (error) {
      return [error instanceof Refusal ? error.status : 503, { error: messageOf(error) }];
    }
  }

  #world(name: string): World {
    const hosted = this.#subjects.zones.get(name);
    if (!hosted) throw new Refusal(404, `This process has no zone named "${name}"`);
    if (!hosted.running) throw new Refusal(409, `Another process runs "${name}". Ask that one`);
    hosted.zone.stepper.wake();
    return hosted.zone.world;
  }

  #zones(): AdminAnswers['zones'] {
    return [...this.#subjects.zones.values()].map(({ name, running, instance, zone }) => ({
      zone: name,
      state: running ? (zone.stepper.asleep ? 'asleep' : 'running') : 'standby',
      instance: instance !== undefined,
      players: zone.broadcaster.clients.size,
      enemies: running ? zone.world.count : 0,
    }));
  }

  #players(): AdminAnswers['players'] {
    const { sessions } = this.#subjects;
    return sessions.ids().flatMap((characterId) => {
      const { zone, playing } = sessions.of(characterId) ?? {};
      const player = zone?.zone.world.player(characterId);
      if (!zone || !playing || !player) return [];
      const { x, y, hp, maxHp } = player;
      return { characterId, name: playing.name, zone: zone.name, x, y, hp, maxHp };
    });
  }

  #residents(world: World): AdminAnswers['residents'] {
    const living = new Set(world.ids());
    return world.residents().map(({ id, key, type }) => {
      return { id, key, type, respawnIn: living.has(id) ? undefined : world.explain(id).timers.respawn };
    });
  }

  #respawn(world: World, enemy: string): AdminAnswers['respawn'] {
    const { id, key, state } = enemyIn(world, enemy);
    if (state !== 'dead') throw new Refusal(409, state === 'gone' ? 'It has gone for good' : 'It is alive');
    world.setRespawn(id, 0);
    return { id, key };
  }

  #kick(characterId: number): AdminAnswers['kick'] {
    if (this.#subjects.sessions.kick(characterId)) return { characterId };
    throw new Refusal(404, `Character ${characterId} is not connected to this process`);
  }
}
