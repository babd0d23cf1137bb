import { callHelp } from './ai/assist.js';
import { flee } from './ai/flee.js';
import { use } from './ai/skills.js';
import type { EffectTable } from './bodies/world-state.js';
import { MISSILE_EFFECTS } from './effects/missiles.js';
import { blink, charge } from './effects/moves.js';
import { enrage, heal, healAlly, phase, signal, swing } from './effects/plain.js';
import { summon } from './population/summon.js';

/** Every effect. Each lives in the lowest layer that has what it needs, and only this table brings them together. */
export const EFFECTS: EffectTable = {
  ...MISSILE_EFFECTS,
  blink,
  callHelp,
  charge,
  enrage,
  flee,
  heal,
  healAlly,
  phase,
  signal,
  summon,
  swing,
  use,
};
