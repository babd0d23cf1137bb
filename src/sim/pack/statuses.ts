import type { Compiled } from './field-types.js';
import type { STATUS } from './fields/skills.js';

/** Bits for what a status stops its bearer from doing. */
export const Prevent = { move: 1, attack: 2, skills: 4 } as const;

/** A kind of status, with its defaults filled in. */
export interface StatusType extends Compiled<typeof STATUS> {
  readonly id: string;
  /** True of `slow`, `stun` and `burn`, unless the pack has its own. A command must give these their numbers. */
  readonly builtIn: boolean;
}
