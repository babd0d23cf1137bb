import type { StandardSchemaV1 } from '@standard-schema/spec';
import { ArgumentError } from '../../index.js';
import { checkFunction, checkKeys, checkObject, refuse } from '../../sim/api/checks.js';
import { PING_EVENT, type ServerPayloads } from '../../wire/events.js';
import { BUILT_IN_REQUESTS, type Request } from './built-in-requests.js';
import type { GameCode } from './game-code.js';
import type { GameRequest } from './game-types.js';

/** The server's own requests, and the names that Socket.IO reserves. */
const RESERVED = [
  ...Object.keys(BUILT_IN_REQUESTS),
  ...['player:join', PING_EVENT, 'connect', 'connect_error', 'disconnect', 'disconnecting', 'error'],
  ...['newListener', 'removeListener'],
];
const MAX_PROBLEM_LENGTH = 300;

export function checkRequests(requests: Readonly<Record<string, GameRequest>>): void {
  for (const [event, request] of Object.entries(checkObject(requests, 'requests'))) {
    const name = `requests["${event}"]`;
    if (RESERVED.includes(event)) throw new ArgumentError(`${name} is a name that the server uses itself`);
    const { schema, handle } = checkKeys(request, ['schema', 'handle'], name);
    checkFunction(handle, `${name}.handle`);
    if (schema !== undefined && typeof schema?.['~standard']?.validate !== 'function') {
      refuse(`${name}.schema`, "a Standard Schema, such as zod's or valibot's", schema);
    }
  }
}

/** Some clients can send an object only as JSON text. Any other text stays text. */
function unwrap(sent: unknown): unknown {
  try {
    return typeof sent === 'string' && sent.trimStart().startsWith('{') ? JSON.parse(sent) : sent;
  } catch {
    return sent;
  }
}

function describe({ message, path = [] }: StandardSchemaV1.Issue): string {
  const field = path.map((part) => String(typeof part === 'object' ? part.key : part)).join('.');
  return (field ? `${field}: ${message}` : message).slice(0, MAX_PROBLEM_LENGTH);
}

/** Makes one of the game's requests into one that a session can run. */
export function gameRequest(event: string, request: GameRequest, game: GameCode): Request {
  return (session, characterId, sent, acknowledge) => {
    const { zone } = session.zone;
    let answered = false;
    function reply(answer?: unknown): void {
      if (answered) return;
      acknowledge?.(answer);
      answered = true;
    }
    function fail(error: string): void {
      if (acknowledge) reply({ error });
      else session.socket.emit('request:error', { event, error } satisfies ServerPayloads['request:error']);
    }
    function handle(checked: StandardSchemaV1.Result<unknown>): unknown {
      if (checked.issues) return fail(checked.issues.length > 0 ? describe(checked.issues[0]) : 'Bad payload');
      return request.handle({ characterId, zone, payload: checked.value, reply, server: game.server });
    }

    // With a synchronous schema the handler starts at once, so that it keeps its order among the client's requests.
    const outcome = game.run(event, { characterId, zone: zone.name }, () => {
      const value = unwrap(sent);
      const checked = request.schema ? request.schema['~standard'].validate(value) : { value };
      return checked instanceof Promise ? checked.then(handle) : handle(checked);
    });
    void Promise.resolve(outcome).then((succeeded) => succeeded || fail('The request failed'));
  };
}
