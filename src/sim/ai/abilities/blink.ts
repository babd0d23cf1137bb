import type { Blink } from '../../pack/abilities.js';
import { FULL_TURN } from '../../space/angles.js';
import { pointAround } from '../../space/shapes.js';
import { formOf, xOf, yOf } from '../../state/enemy.js';
import { between, random } from '../../state/random.js';
import type { WorldState } from '../../state/world-state.js';
import { jump } from '../jump.js';
import type { Ability } from './ability.js';
import { useAbility } from './attack.js';

/** The shortest blink, as a share of `distance`: anything less would read as a glitch. */
const SHORTEST = 0.5;

/** A jump in a random direction. A shot with no cooldown of its own follows it. */
export const blink: Ability<Blink> = {
  aimed: false,
  fire(state: WorldState, row: number, spec: Blink): void {
    const { movement } = state.streams;
    const from = { x: xOf(state, row), y: yOf(state, row) };
    const to = pointAround(from, random(movement) * FULL_TURN, spec.distance * between(movement, SHORTEST, 1));
    jump(state, row, to, 'blink', 'overland');
    if (formOf(state, row).shot?.every === undefined) useAbility(state, row, 'shot');
  },
};
