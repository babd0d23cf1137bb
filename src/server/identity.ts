import type { IncomingHttpHeaders } from 'node:http';
import { errors, jwtVerify } from 'jose';
import type { NewPlayer } from '../index.js';
import { messageOf, ServerError } from './errors.js';
import type { Logger } from './logger.js';
import { withTimeout } from './timeout.js';

/** A well-formed `player:join`. Every field but `zone` comes from the client and is not yet verified. */
export interface JoinRequest {
  characterId: number;
  characterName: string | undefined;
  /** Without any `Bearer ` before it. */
  token: string | undefined;
  zone: string;
  /** The headers of the handshake, for reading cookies. */
  headers: IncomingHttpHeaders;
}

/** A character's name, position and stats. A missing name comes from the client, and missing stats from the pack. */
export interface Character extends Omit<NewPlayer, 'id'> {
  name?: string;
}

/** What `authenticate` answers: `true` or a character to admit, `{ error }` to refuse with a message. */
export type Decision = Character | { error: string } | boolean | null | undefined;

/**
 * `true` or a character admits the client. `{ error }` refuses it with that message; anything else, a throw, or no
 * answer within five seconds refuses it too.
 */
export type Authenticate = (request: JoinRequest) => Decision | Promise<Decision>;

export type Verdict = { character: Character; error?: undefined } | { character?: undefined; error: string };

/** Checks a join. The promise never rejects. */
export type Identify = (request: JoinRequest) => Promise<Verdict>;

const TIMEOUT_MS = 5000;
/** RFC 7518 asks for a key as long as the hash. */
const SHORTEST_SAFE_SECRET = 32;
/**
 * How many seconds the login service's clock may be ahead of ours. Without this, a new token would seem not yet valid.
 */
const CLOCK_TOLERANCE = 30;
const EXPIRED = { error: 'The token has expired' };
const REFUSED = 'Authentication failed';

const CHARACTER_FIELDS = new Set<string>(
  Object.keys({
    ...{ name: 0, x: 0, y: 0, z: 0, hp: 0, maxHp: 0, level: 0, radius: 0, speed: 0, damage: 0, defense: 0 },
    ...{ attackRange: 0, attackInterval: 0, aspd: 0, immunity: 0, regen: 0, dropRate: 0, invulnerable: 0 },
    ...{ targetable: 0, cooldown: 0, data: 0, skills: 0, cooldowns: 0, resist: 0, element: 0, faction: 0 },
  } satisfies Record<keyof Character, 0>),
);

export function readToken(sent: unknown): string | undefined {
  return (typeof sent === 'string' && sent.trim().replace(/^Bearer(\s+|$)/i, '')) || undefined;
}

function checkTokens(secret: string): Authenticate {
  const key = new TextEncoder().encode(secret);
  return async ({ token, characterId }) => {
    if (token === undefined) return { error: 'A token is required' };
    try {
      const { payload } = await jwtVerify(token, key, {
        algorithms: ['HS256'],
        requiredClaims: ['exp', 'sub'],
        clockTolerance: CLOCK_TOLERANCE,
      });
      // jose applies the tolerance to `exp` as well, but a token must not outlive the time that its issuer chose.
      if ((payload.exp as number) <= Date.now() / 1000) return EXPIRED;
      const subject: unknown = payload.sub;
      return subject === characterId || subject === `${characterId}` || { error: 'The token is for another character' };
    } catch (error) {
      if (error instanceof errors.JWTExpired) return EXPIRED;
      // Claims are checked after the signature, so only the holder of a genuine token learns this.
      if (error instanceof errors.JWTClaimValidationFailed)
        return { error: `The token needs a valid "${error.claim}"` };
      return { error: 'The token is not valid' };
    }
  };
}

function verdictOf(decision: Decision): Verdict {
  if (decision === true) return { character: {} };
  // An array (such as a query's empty result) or a returned error must not admit the client.
  if (typeof decision !== 'object' || !decision || Array.isArray(decision) || decision instanceof Error) {
    return { error: REFUSED };
  }
  if (!('error' in decision) || !decision.error) return { character: decision as Character };
  return { error: typeof decision.error === 'string' ? decision.error : REFUSED };
}

/**
 * Returns an error's text with the token removed. An error from the game's code may quote the token, or hold the
 * request that carried it.
 */
function withoutToken(error: unknown, token: string | undefined): string {
  const text = (error instanceof Error && error.stack) || messageOf(error);
  const spellings = token
    ? [token, JSON.stringify(token).slice(1, -1), encodeURIComponent(Buffer.from(token).toString())]
    : [];
  return spellings.reduce((left, spelling) => left.replaceAll(spelling, '[token]'), text).slice(0, 2000);
}

function guarded(authenticate: Authenticate, logger: Logger): Identify {
  const reported = new Set(['id', 'error']);
  /**
   * Drops unknown fields, with one warning for each name. They are not an error, because a game may return a whole
   * database row.
   */
  function knownFields(character: Character): Character {
    const unknown = Object.keys(character).filter((field) => !CHARACTER_FIELDS.has(field) && !reported.has(field));
    if (unknown.length > 0) logger.warn({ fields: unknown }, 'authenticate returned fields that are ignored');
    for (const field of unknown) reported.add(field);
    return Object.fromEntries(Object.entries(character).filter(([field]) => CHARACTER_FIELDS.has(field)));
  }

  return async (request) => {
    const { token, characterId, zone } = request;
    try {
      const verdict = await withTimeout(TIMEOUT_MS, Promise.resolve(authenticate(request)).then(verdictOf));
      if (verdict) return verdict.character ? { character: knownFields(verdict.character) } : verdict;
      logger.error({ zone, characterId }, 'authenticate did not answer in time');
      return { error: 'Authentication timed out' };
    } catch (error) {
      logger.warn({ zone, characterId, cause: withoutToken(error, token) }, 'authenticate threw');
      return { error: REFUSED };
    }
  };
}

/** Returns the function that checks joins, or `undefined` if everyone is a guest. */
export function chooseIdentity(
  options: { authenticate?: Authenticate; jwtSecret?: string },
  logger: Logger,
): Identify | undefined {
  const { authenticate, jwtSecret = process.env.MOBWRIGHT_JWT_SECRET } = options;
  if (authenticate !== undefined) return guarded(authenticate, logger);
  if (jwtSecret === undefined) return undefined;
  // This is most likely a shell variable that failed to expand. Falling back to guests would open the server.
  if (typeof jwtSecret !== 'string' || jwtSecret.trim() === '') {
    throw new ServerError(
      'options',
      'MOBWRIGHT_JWT_SECRET (in code, jwtSecret) is empty. Give it a secret, or unset it.',
    );
  }
  if (Buffer.byteLength(jwtSecret) < SHORTEST_SAFE_SECRET) {
    logger.warn({}, `the token secret is under ${SHORTEST_SAFE_SECRET} bytes, and could be guessed from any one token`);
  }
  return guarded(checkTokens(jwtSecret), logger);
}
