import { arenaUnderFire } from './arena.js';
import { farApart, mixed, onePoint, piled, spread, withGiant } from './crowds.js';
import { maze } from './maze.js';
import { residents } from './residents.js';

export const SIZES = [100, 1000, 10_000, 100_000, 1_000_000];
/** The size at which most targets are judged. */
export const HEADLINE_SIZE = 100_000;

/**
 * A scene has a `crowd(count)` that any engine can play, or a `world(count)` of Mobwright's own.
 * At the headline size, one that is `compared` takes turns with plain chasers. A `hazard` runs only there.
 */
export const SCENES = {
  spread: { title: 'Spread', crowd: spread },
  piled: { title: 'Piled', crowd: piled },
  mixed: { title: 'Mixed radii', crowd: mixed },
  arena: { title: 'Arena under fire', world: arenaUnderFire, compared: true },
  maze: { title: 'Maze', world: maze },
  residents: { title: 'Residents, 500 players', world: residents },
  apart: { title: 'Two crowds far apart', crowd: farApart, compared: true, hazard: true },
  giant: { title: 'One giant', crowd: withGiant, compared: true, hazard: true },
  point: { title: 'All on one point', crowd: onePoint, compared: true, hazard: true },
};

export const MAIN_SCENES = Object.keys(SCENES).filter((scene) => !SCENES[scene].hazard);
export const KERNEL_SCENES = MAIN_SCENES.filter((scene) => SCENES[scene].crowd);
