import { arenaUnderFire } from './arena.js';
import { farApart, frameMixed, framePiled, frameSpread, mixed, onePoint, piled, spread, withGiant } from './crowds.js';
import { allColumns, arenaFrames, batchedSteering, customSteering, liveShots } from './frames.js';
import { maze } from './maze.js';
import { residents } from './residents.js';
import { armies, casters, patternedShots, playerShots } from './skills.js';

/** @import { Scene } from '../types.js' */

export const SIZES = [100, 1000, 10_000, 100_000, 1_000_000];
export const FRAME_SIZES = SIZES.slice(0, -1);
/** The size at which most targets are judged. */
export const HEADLINE_SIZE = 100_000;

const USUAL_STEP = { engine: 'mobwright', scene: 'spread' };
const USUAL_FRAME = { engine: 'mobwright', scene: 'frame-spread' };
const BASELINE_FRAME = { engine: 'baseline', scene: 'frame-spread' };

/** @type {Record<string, Scene>} */
export const SCENES = {
  'frame-spread': { title: 'Frame, spread', kind: 'frame', crowd: frameSpread },
  'frame-piled': { title: 'Frame, piled', kind: 'frame', crowd: framePiled },
  'frame-mixed': { title: 'Frame, mixed radii', kind: 'frame', crowd: frameMixed },
  'frame-arena': { title: 'Frame, arena', kind: 'frame', world: arenaFrames, reference: USUAL_FRAME, special: true },
  columns: { title: 'All columns', kind: 'frame', world: allColumns, reference: BASELINE_FRAME, special: true },
  shots: { title: 'Live shots', kind: 'frame', world: liveShots, reference: USUAL_FRAME, special: true },
  steer: { title: 'Custom steering', kind: 'step', world: customSteering, reference: USUAL_STEP, special: true },
  'steer-all': {
    title: 'Steering in one call',
    kind: 'step',
    world: batchedSteering,
    reference: USUAL_STEP,
    special: true,
  },
  patterns: {
    title: 'Patterned shots',
    kind: 'frame',
    world: patternedShots,
    reference: { engine: 'mobwright', scene: 'shots' },
    special: true,
  },
  'player-shots': {
    title: "Frame, with the player's shots",
    kind: 'frame',
    world: playerShots,
    reference: USUAL_FRAME,
    special: true,
    size: 10_000,
  },
  casters: {
    title: 'Frame, casters',
    kind: 'frame',
    world: casters,
    reference: USUAL_FRAME,
    special: true,
    size: 10_000,
  },
  armies: { title: 'Frame, two armies', kind: 'frame', world: armies, reference: USUAL_FRAME, special: true },
  'armies-grown': {
    title: 'Frame, two armies, by size',
    kind: 'frame',
    world: armies,
    reference: { engine: 'mobwright', scene: 'armies', count: 10_000 },
    special: true,
  },
  spread: { title: 'Spread', kind: 'step', crowd: spread },
  piled: { title: 'Piled', kind: 'step', crowd: piled },
  mixed: { title: 'Mixed radii', kind: 'step', crowd: mixed },
  arena: { title: 'Arena under fire', kind: 'step', world: arenaUnderFire, reference: USUAL_STEP },
  maze: { title: 'Maze', kind: 'step', world: maze },
  residents: { title: 'Residents, 500 players', kind: 'step', world: residents },
  apart: { title: 'Two crowds far apart', kind: 'step', crowd: farApart, reference: USUAL_STEP, special: true },
  giant: { title: 'One giant', kind: 'step', crowd: withGiant, reference: USUAL_STEP, special: true },
  point: { title: 'All on one point', kind: 'step', crowd: onePoint, reference: USUAL_STEP, special: true },
};

const atEverySize = Object.keys(SCENES).filter((scene) => !SCENES[scene].special);
export const FRAME_SCENES = atEverySize.filter((scene) => SCENES[scene].kind === 'frame');
export const STEP_SCENES = atEverySize.filter((scene) => SCENES[scene].kind === 'step');
/** The step scenes that the peers play too. */
export const KERNEL_SCENES = STEP_SCENES.filter((scene) => SCENES[scene].crowd);
