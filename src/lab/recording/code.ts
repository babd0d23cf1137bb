import {
  type Behavior,
  type CustomEffect,
  type DamageFormula,
  definePack,
  type Memory,
  type Pack,
  type System,
} from '../../index.js';
import { messageOf } from '../error.js';
import { plainCopy } from './arguments.js';
import { damaged, RecordingError } from './error.js';

/** The game's own code, which a recording cannot hold. */
export interface GameCode {
  /** Custom behaviours, or a pack that has them. The numbers always come from the recording's own pack. */
  behaviors?: readonly Behavior[] | Pack;
  /** Custom effects. Default: those of a pack that is given as `behaviors`. */
  effects?: readonly CustomEffect[];
  /** Any that the recording does not name are left out. */
  systems?: readonly System[];
  damageFormula?: DamageFormula;
}

export const CODE_KEYS: readonly (keyof GameCode)[] = ['behaviors', 'effects', 'systems', 'damageFormula'];

/** How a recording names a piece of code. */
export interface CodeName {
  readonly name: string;
  readonly version: number;
}

/** The kinds of code that have names, and what to call one of each. */
export const NAMED_CODE = { behaviors: 'behaviour', effects: 'effect', systems: 'system' } as const;
export type CodeKind = keyof typeof NAMED_CODE;
export const CODE_KINDS = Object.keys(NAMED_CODE) as CodeKind[];

export const namesOf = (code: readonly CodeName[]): CodeName[] => code.map(({ name, version }) => ({ name, version }));

/** The code that the recorded world ran with. */
export interface NeededCode {
  readonly behaviors: readonly CodeName[];
  readonly effects: readonly CodeName[];
  readonly systems: readonly CodeName[];
  readonly damageFormula: boolean;
}

export interface StoredPack {
  source: { name: string };
  behaviors: { name: string; version: number; memory: Memory }[];
  /** Missing in version 1. */
  effects?: CodeName[];
}

export function behaviorsOf(given: GameCode['behaviors'] = []): readonly Behavior[] {
  return 'types' in given ? [...new Set(given.types.flatMap((type) => type.steering ?? []))] : given;
}

/** The named code among what a game has given, by kind. */
export function listCode({ behaviors = [], effects, systems = [] }: GameCode): {
  behaviors: readonly Behavior[];
  effects: readonly CustomEffect[];
  systems: readonly System[];
} {
  return {
    behaviors: behaviorsOf(behaviors),
    effects: effects ?? ('types' in behaviors ? behaviors.effects : []),
    systems,
  };
}

/** A module's export `systems`, which gives their order, or else all the systems that it exports. */
export function systemsIn(module: Record<string, unknown>): System[] {
  // They are known by their shape, since the module may have its own copy of this package.
  const found = (module.systems ? Object.values(module.systems) : Object.values(module).flat()) as System[];
  return [...new Set(found)].filter((value) => typeof value?.step === 'function' && typeof value.name === 'string');
}

export function storePack(pack: Pack): StoredPack {
  return {
    source: plainCopy(pack.source) as StoredPack['source'],
    behaviors: behaviorsOf(pack).map(({ name, version, memory }) => ({ name, version, memory })),
    effects: namesOf(pack.effects),
  };
}

/** A plain chase, used in place of a custom behaviour whose code was not supplied. */
const chase: Behavior['steer'] = ({ x, y, speed }, { target, move }) => {
  if (!target) return;
  const [dx, dy] = [target.x - x, target.y - y];
  const distance = Math.sqrt(dx * dx + dy * dy) || 1;
  move((dx / distance) * speed, (dy / distance) * speed);
};

/**
 * Compiles a recording's pack. Behaviours keep their recorded versions, because otherwise the recording's snapshots
 * would be refused as belonging to another pack.
 */
export function rebuildPack(stored: StoredPack, code: GameCode): Pack {
  const given = listCode(code);
  try {
    const behaviors = stored.behaviors.map((recorded) => {
      const own = given.behaviors.find(({ name }) => name === recorded.name);
      return { ...recorded, ...(own ?? { steer: chase }), version: recorded.version };
    });
    const effects = (stored.effects ?? []).map((recorded) => {
      return { ...recorded, run: given.effects.find(({ name }) => name === recorded.name)?.run ?? (() => {}) };
    });
    return definePack(stored.source as unknown, { behaviors, effects });
  } catch (error) {
    throw damaged(`its pack cannot be used: ${messageOf(error)}`);
  }
}

/** The recorded systems, in their order and with their versions. One that was not given stands still. */
export function rebuildSystems(recorded: readonly CodeName[], { systems = [] }: GameCode): System[] {
  return recorded.map(({ name, version }) => {
    return { state: {}, step() {}, ...systems.find((system) => system.name === name), name, version };
  });
}

/** Throws a `RecordingError` that lists the code that the recording needs and `code` lacks. */
export function requireCode(needs: NeededCode, code: GameCode): void {
  const given = listCode(code);
  const missing = CODE_KINDS.flatMap((kind) =>
    needs[kind]
      .filter((needed) => !given[kind].some(({ name }) => name === needed.name))
      .map(({ name }) => `the ${NAMED_CODE[kind]} ${JSON.stringify(name)}`),
  );
  if (needs.damageFormula && !code.damageFormula) missing.push('a damageFormula');
  if (missing.length === 0) return;
  const list = new Intl.ListFormat('en-GB').format(missing);
  throw new RecordingError(`the recorded game ran with ${list}, and a recording cannot hold code`, 'needs-code');
}
