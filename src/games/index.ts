// Whole games on the built-in packs, made only of skills and systems. The playground and the lab play these.
import type { Pack } from '../index.js';
import cryptWithHero from './dungeon.js';
import bot from './survivors/bot.js';
import { surge } from './survivors/difficulty.js';
import pack, { systems } from './survivors/game.js';
import { fighter, runaway } from './survivors/pilots.js';
import { progressOf } from './survivors/rules.js';
import { Ship } from './survivors/ship.js';
import { isWeapon, UPGRADES, xpToNextLevel } from './survivors/upgrades.js';
import { withWeapons } from './survivors/weapons.js';

export type { Pickup } from './survivors/pickups.js';
export type { Pilot } from './survivors/pilots.js';
export type { Progress } from './survivors/rules.js';
export type { UpgradeId } from './survivors/upgrades.js';
export type { Ship };

/** A survivors run on `arena`: its `pack`, `systems` and `bot`, and the parts that a page needs to show it. */
export const survivors = {
  pack,
  systems,
  bot,
  withWeapons,
  progressOf,
  surge,
  Ship,
  pilots: { fighter, runaway },
  upgrades: UPGRADES,
  isWeapon,
  xpToNextLevel,
};

/** `crypt`, with a hero who has three skills. */
export const dungeon: Pack = cryptWithHero;
