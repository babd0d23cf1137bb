import { threat } from './ai/aggro.js';
import { callHelp } from './ai/assist.js';
import { flee } from './ai/flee.js';
import { use } from './ai/skills.js';
import type { EffectTable } from './bodies/world-state.js';
import { area } from './effects/areas.js';
import { custom } from './effects/custom.js';
import { MISSILE_EFFECTS } from './effects/missiles.js';
import { MOVE_EFFECTS } from './effects/moves.js';
import { PLAIN_EFFECTS } from './effects/plain.js';
import { summon } from './population/summon.js';
import { transform } from './population/transform.js';

/** Every effect. Each lives in the lowest layer that has what it needs, and only this table brings them together. */
export const EFFECTS: EffectTable = {
  ...PLAIN_EFFECTS,
  ...MOVE_EFFECTS,
  ...MISSILE_EFFECTS,
  area,
  callHelp,
  custom,
  flee,
  summon,
  threat,
  transform,
  use,
};
