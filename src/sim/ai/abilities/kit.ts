import type { AttackName } from '../../api/events.js';
import type { AbilityTiming } from '../../pack/abilities.js';
import type { EnemyType } from '../../pack/enemy-type.js';
import type { CooldownColumns, CooldownName } from '../../state/enemies.js';
import { allocateGroup } from '../../state/table.js';
import type { WorldState } from '../../state/world-state.js';
import type { Ability } from './ability.js';
import { blink } from './blink.js';
import { charge } from './charge.js';
import { melee } from './melee.js';
import { shockwave } from './shockwave.js';
import { shot } from './shot.js';
import { summon } from './summon.js';

/** Every attack, in the order that an enemy tries them. Only this file imports them. */
export const ABILITIES: Readonly<Record<AttackName, Ability>> = { blink, shot, shockwave, charge, summon, melee };

const NAMES = Object.keys(ABILITIES) as AttackName[];

/** One attack of one type in one phase. */
export interface Attack {
  readonly name: AttackName;
  readonly ability: Ability;
  readonly spec: AbilityTiming;
  readonly cooldown: CooldownName;
}

export type Kit = readonly Attack[];

export function cooldownColumns(): CooldownColumns {
  return Object.fromEntries(NAMES.map((name) => [`${name}At`, { kind: 'f64', group: name }])) as CooldownColumns;
}

/** A type's attacks in each of its phases. */
export function kitsOf(type: EnemyType): Kit[] {
  const swing = type.melee
    ? { every: type.attackInterval, range: type.attackRange, telegraph: type.windup }
    : undefined;
  return type.forms.map((form) =>
    NAMES.flatMap((name) => {
      const spec = name === 'melee' ? swing : form[name];
      return spec ? [{ name, ability: ABILITIES[name], spec, cooldown: `${name}At` as const }] : [];
    }),
  );
}

export function kitOf({ kits, enemies }: WorldState, row: number): Kit {
  return kits[enemies.type[row]][enemies.phase[row]];
}

export function attackNamed(state: WorldState, row: number, name: AttackName): Attack | undefined {
  return kitOf(state, row).find((attack) => attack.name === name);
}

/** Starts the cooldown of each attack that was not in its `previous` kit. A swing is ready at once. */
export function armAbilities(state: WorldState, row: number, previous?: Kit): void {
  for (const attack of kitOf(state, row)) {
    allocateGroup(state.enemies, attack.name);
    const ticking = previous?.some(({ name, spec }) => name === attack.name && spec.every !== undefined);
    if (!ticking && attack.name !== 'melee') restartCooldown(state, row, attack);
  }
}

export function restartCooldown(state: WorldState, row: number, { cooldown, spec }: Attack): void {
  state.enemies[cooldown][row] = state.values.time + (spec.every ?? 0);
}
