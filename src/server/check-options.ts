import type { Pack } from '../index.js';
import { checkAmount, checkBoolean, checkKeys, optional, refuse } from '../sim/api/checks.js';
import { messageOf, ServerError } from './errors.js';
import { checkCharacterId } from './game/game-ledger.js';
import { checkRequests } from './game/game-requests.js';
import type { InstanceOptions } from './game/game-types.js';
import type { ServerOptions } from './options.js';

/** Seconds. */
const MAX_LEASE = 3600;
const MAX_ZONE_NAME = 200;

type Rule = [expected: string, holds: (value: unknown) => boolean];

const TEXT: Rule = ['text', (value) => typeof value === 'string'];
const BOOLEAN: Rule = ['true or false', (value) => typeof value === 'boolean'];
const FUNCTION: Rule = ['a function', (value) => typeof value === 'function'];

/** Digits as text are accepted, as from the environment. Node would take other text for the path of a Unix socket. */
function isPort(value: unknown): boolean {
  return /^\d+$/.test(String(value).trim()) && Number(value) <= 65_535;
}

function isLogger(value: unknown): boolean {
  return ['info', 'warn', 'error'].every((level) => typeof Object(value)[level] === 'function');
}

/** A rule for every option. An option with no rule here is checked by the module that uses it. */
const RULES: Record<keyof ServerOptions, Rule | undefined> = {
  packs: undefined,
  host: TEXT,
  port: ['a whole number from 0 to 65,535', isPort],
  db: TEXT,
  lease: [`from 1 to ${MAX_LEASE} seconds`, (value) => typeof value === 'number' && value >= 1 && value <= MAX_LEASE],
  redis: undefined,
  publicUrl: ['an address such as https://eu1.example.com', (value) => /^https?:\/\/./.test(String(value))],
  requests: undefined,
  damageFormula: FUNCTION,
  systems: ['a list of systems, each made by defineSystem', Array.isArray],
  decorate: FUNCTION,
  sleep: BOOLEAN,
  adminSecret: undefined,
  onZoneStart: FUNCTION,
  onJoin: FUNCTION,
  onLeave: FUNCTION,
  onReward: FUNCTION,
  onInventory: FUNCTION,
  statsOf: FUNCTION,
  seed: ['a finite number', Number.isFinite],
  jwtSecret: undefined,
  authenticate: FUNCTION,
  // An environment variable gives the text "false", which is truthy and would open the server to guests.
  allowGuests: BOOLEAN,
  origins: ['a list, such as ["http://localhost:5173"]', Array.isArray],
  maxPendingKills: ['1 or more', (value) => Number(value) >= 1],
  limits: ['an object', (value) => typeof value === 'object' && value !== null],
  logger: ['an object with the functions info, warn and error', isLogger],
};

export const OPTION_NAMES = Object.keys(RULES);

function checkPacks(packs: readonly Pack[]): void {
  if (!Array.isArray(packs) || packs.length === 0 || !packs.every((pack) => Array.isArray(pack?.types))) {
    throw new ServerError('options', 'packs must list at least one pack, each made by definePack or loadPack.');
  }
  const names = new Set<string>();
  for (const { name, firstId } of packs) {
    if (names.has(name))
      throw new ServerError('options', `Two packs are named "${name}". Each zone needs its own name.`);
    if (firstId === 1) {
      throw new ServerError('options', `The firstId of "${name}" leaves no id below it for a character. Leave it out.`);
    }
    names.add(name);
  }
}

/** Refuses what `startServer` does not know, since a misspelt `jwtSecret` would leave the server open. */
export function checkOptions(options: ServerOptions): void {
  try {
    checkKeys(options, OPTION_NAMES, 'startServer: options');
    if (options.requests !== undefined) checkRequests(options.requests);
  } catch (error) {
    throw new ServerError('options', messageOf(error));
  }
  for (const [name, rule] of Object.entries(RULES)) {
    const value = options[name as keyof ServerOptions];
    if (rule && value !== undefined && !rule[1](value)) throw new ServerError('options', `${name} must be ${rule[0]}.`);
  }
  checkPacks(options.packs);
}

/** Checks the arguments of `addZone`, and returns the options, with a list of party members copied. */
export function checkInstance(pack: Pack, options: InstanceOptions): InstanceOptions {
  if (!Array.isArray(pack?.types)) refuse('addZone: pack', 'the result of definePack or loadPack', pack);
  const known = ['name', 'party', 'closeAfter', 'sleep', 'seed'] satisfies (keyof InstanceOptions)[];
  const { name, party, closeAfter, sleep } = checkKeys(options, known, 'addZone: options');
  if (name !== undefined && !(typeof name === 'string' && name.length >= 1 && name.length <= MAX_ZONE_NAME)) {
    refuse('addZone: name', `text of 1 to ${MAX_ZONE_NAME} characters`, name);
  }
  optional(closeAfter, 'addZone: closeAfter', checkAmount);
  optional(sleep, 'addZone: sleep', checkBoolean);
  if (party === undefined || typeof party === 'function') return options;
  if (!(Symbol.iterator in Object(party))) refuse('addZone: party', "a list of characters' ids, or a function", party);
  return { ...options, party: Array.from(party, (id) => checkCharacterId(id, 'addZone: each id in party')) };
}
