/**
 * rAthena's statuses as ours, by their names in lower case. Its server works out their strength from stats that a pack
 * does not have, such as hit and flee rates, so every number here is an approximation.
 */
import type { Fragment } from '../../importer.js';

const HELD = { prevents: ['move', 'attack', 'skills'] };
const ROOTED = { prevents: ['move'] };
const EXPOSED = { damageTaken: 1.15 };
/** These only change what a player sees, which is the game's business. */
const SHOWN = {};

export const HARMFUL: ReadonlyMap<string, Fragment> = new Map(
  Object.entries({
    stun: HELD,
    freeze: { ...HELD, endsOnHit: true },
    stonewait: { ...HELD, endsOnHit: true },
    sleep: { ...HELD, endsOnHit: true },
    silence: { prevents: ['skills'] },
    poison: { perSecond: 5, every: 1, element: 'poison' },
    bleeding: { perSecond: 3, every: 10 },
    curse: { speed: 0.35, damage: 0.75 },
    blind: { damage: 0.75 },
    provoke: { damage: 1.2, damageTaken: 1.25 },
    decreaseagi: { speed: 0.75, attackSpeed: 0.9 },
    quagmire: { speed: 0.5, attackSpeed: 0.9 },
    aeterna: { damageTaken: 2, endsOnHit: true },
    criticalwound: { healing: 0.3 },
    stop: ROOTED,
    ankle: ROOTED,
    spiderweb: ROOTED,
    closeconfine2: ROOTED,
    striparmor: EXPOSED,
    stripshield: EXPOSED,
    striphelm: EXPOSED,
    stripweapon: { damage: 0.75 },
    hallucination: SHOWN,
    orcish: SHOWN,
  }),
);

/** One with `seconds` of its own has a `Duration1` that means something else, such as how often it costs SP. */
export const HELPFUL: ReadonlyMap<string, Fragment> = new Map(
  Object.entries({
    powerup: { damage: 3 },
    maximizepower: { damage: 1.2, seconds: 60 },
    agiup: { speed: 1.5 },
    increaseagi: { speed: 1.25 },
    twohandquicken: { attackSpeed: 1.3 },
    adrenaline: { attackSpeed: 1.3 },
    endure: { knockbackResist: 1 },
    autoguard: { damageTaken: 0.7 },
    assumptio: { damageTaken: 0.5 },
    armor: { damageTaken: 0.5 },
    armorchange: { damageTaken: 0.6 },
    safetywall: { damageTaken: 0.5 },
    pneuma: { damageTaken: 0.75 },
    keeping: { damageTaken: 0.1, prevents: ['move', 'attack'] },
    barrier: { damageTaken: 0.01 },
    invincible: { damageTaken: 0, speed: 1.5 },
    reflectshield: { reflect: 0.4 },
    magicmirror: { reflect: 0.2 },
    autocounter: { reflect: 1, ...ROOTED },
  }),
);
