import { type Behavior, type DamageFormula, definePack, type Memory, type Pack } from '../../index.js';
import { messageOf } from '../error.js';
import { plainCopy } from './arguments.js';
import { damaged, RecordingError } from './error.js';

/** The game's own code, which a recording cannot hold. */
export interface GameCode {
  /** Custom behaviours, or a pack that has them. The numbers always come from the recording's own pack. */
  behaviors?: readonly Behavior[] | Pack;
  damageFormula?: DamageFormula;
}

export const CODE_KEYS: readonly (keyof GameCode)[] = ['behaviors', 'damageFormula'];

/** The code that the recorded world ran with. */
export interface NeededCode {
  readonly behaviors: readonly { readonly name: string; readonly version: number }[];
  readonly damageFormula: boolean;
}

export interface StoredPack {
  source: { name: string };
  behaviors: { name: string; version: number; memory: Memory }[];
}

export function behaviorsOf(given: GameCode['behaviors'] = []): readonly Behavior[] {
  return 'types' in given ? [...new Set(given.types.flatMap((type) => type.steering ?? []))] : given;
}

export function storePack(pack: Pack): StoredPack {
  return {
    source: plainCopy(pack.source) as StoredPack['source'],
    behaviors: behaviorsOf(pack).map(({ name, version, memory }) => ({ name, version, memory })),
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
  const given = behaviorsOf(code.behaviors);
  try {
    const behaviors = stored.behaviors.map((recorded) => {
      const {
        steer = chase,
        steerAll,
        memory = recorded.memory,
      } = given.find(({ name }) => name === recorded.name) ?? {};
      return { ...recorded, ...(steerAll ? { steerAll } : { steer }), memory };
    });
    return definePack(stored.source as unknown, { behaviors });
  } catch (error) {
    throw damaged(`its pack cannot be used: ${messageOf(error)}`);
  }
}

/** Throws a `RecordingError` that lists the behaviours or formula that the recording needs and `code` lacks. */
export function requireCode(needs: NeededCode, code: GameCode): void {
  const given = new Set(behaviorsOf(code.behaviors).map(({ name }) => name));
  const names = new Set(needs.behaviors.map(({ name }) => name).filter((name) => !given.has(name)));
  const missing = [...names].map((name) => `the behaviour ${JSON.stringify(name)}`);
  if (needs.damageFormula && !code.damageFormula) missing.push('a damageFormula');
  if (missing.length === 0) return;
  const list = new Intl.ListFormat('en-GB').format(missing);
  throw new RecordingError(`the recorded game ran with ${list}, and a recording cannot hold code`, 'needs-code');
}
