import type { Pack } from 'mobwright';
import packText from '../../packs/arena.yaml?raw';
import type { Look } from '../art/looks.js';
import { createGround, GROUNDS } from '../draw/ground.js';
import { Steering } from '../local/steering.js';
import { type LocalGame, Workbench } from '../local/workbench.js';
import type { Scene, SceneHost } from '../scene.js';
import { Choice } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { controlsHint, wasdKeys } from '../ui/pilot-switch.js';
import { EnginePanel } from './engine-panel.js';
import { ArenaHud } from './hud.js';
import { Minimap } from './minimap.js';
import { Prompts } from './prompts.js';
import { fighter, runaway } from './rules/pilots.js';
import { type Pilot, Run } from './rules/run.js';
import { ArenaView } from './view.js';

const PILOTS = [
  ['you', 'You'],
  ['auto', 'Autopilot'],
  ['flee', 'Run away'],
] as const;
type PilotName = (typeof PILOTS)[number][0];

const VIEW_SPAN = 160;
const STEPS_IN_A_SAMPLE = 20;

/** A survivors run. The autopilot flies until someone steers. */
export function openArena(host: SceneHost): Scene {
  const { stage, hud, settings, signal } = host;
  const steering = new Steering(stage.canvas, signal, () => handTo('you'));
  const pilots: Record<PilotName, Pilot> = { you: { course: () => steering.course }, auto: fighter, flee: runaway };
  const pilotChoice = new Choice<PilotName>('Pilot', PILOTS, handTo);
  const hint = controlsHint([...wasdKeys(), 'or drag'], 'Drag anywhere', ' to take the controls');
  const figures = el('div.layer');
  const minimap = new Minimap();
  const panel = new EnginePanel(pilotChoice.element, signal);
  const prompts = new Prompts(() => workbench.reseed(), signal);
  let pilot = fighter;

  function handTo(name: PilotName): void {
    pilot = pilots[name];
    pilotChoice.show(name);
    hint.hidden = name === 'you';
  }

  function start(pack: Pack, seed: number | string, looks: Look[]): LocalGame {
    const run = new Run(pack, seed);
    const view = new ArenaView(run, looks, stage.brush);
    const runHud = new ArenaHud();
    figures.replaceChildren(runHud.element);
    panel.watch(run);
    stage.camera.reset(run.ship, VIEW_SPAN);
    return {
      world: run.world,
      beforeStep(dt) {
        const going = run.beforeStep(dt, pilot);
        for (const happening of run.takeHappenings()) {
          view.show(happening);
          runHud.show(happening, run);
          panel.show(happening);
          if (happening.kind === 'teleported' && happening.cause === 'leash') minimap.jumped(happening);
        }
        if (going) view.stepped();
        if (going && run.world.tick % STEPS_IN_A_SAMPLE === 0) panel.sample();
        return going;
      },
      draw(alpha, seconds) {
        view.draw(alpha, seconds);
        minimap.draw(run, looks);
        runHud.update(run);
        prompts.update(run);
      },
      report: () => panel.report(),
    };
  }

  handTo(PILOTS.find(([name]) => name === settings.get('pilot'))?.[0] ?? 'auto');
  stage.setLayers(createGround(stage.camera, GROUNDS.grid));
  hud.append(figures, minimap.element, hint, steering.element, prompts.element);
  const workbench = new Workbench(host, { text: packText, sections: panel.sections, start });
  return workbench;
}
