import type { Pack } from 'mobwright';
import { type Pilot, survivors } from 'mobwright/games';
import packText from '../../packs/arena.yaml?raw';
import type { Skin } from '../art/skins.js';
import { createGround, GROUNDS } from '../draw/ground.js';
import { type LocalGame, LocalScene } from '../local/local-scene.js';
import { MoveInput } from '../local/move-input.js';
import type { Scene, SceneHost } from '../scene.js';
import { Choice } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { controlsHint, wasdKeys } from '../ui/pilot-switch.js';
import { EnginePanel } from './engine-panel.js';
import { ArenaHud } from './hud.js';
import { Minimap } from './minimap.js';
import { Prompts } from './prompts.js';
import { Run } from './run.js';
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
  const moveInput = new MoveInput(stage.canvas, signal, () => setPilot('you'));
  const pilots: Record<PilotName, Pilot> = {
    you: () => moveInput.direction,
    auto: survivors.pilots.fighter,
    flee: survivors.pilots.runaway,
  };
  const pilotChoice = new Choice<PilotName>('Pilot', PILOTS, setPilot);
  const hint = controlsHint([...wasdKeys(), 'or drag'], 'Drag anywhere', ' to take the controls');
  const hudLayer = el('div.layer');
  const minimap = new Minimap();
  const panel = new EnginePanel(pilotChoice.element, signal);
  const prompts = new Prompts(() => localScene.reseed(), signal);
  let pilot = pilots.auto;

  function setPilot(name: PilotName): void {
    pilot = pilots[name];
    pilotChoice.show(name);
    (hint.lastChild as Text).data = name === 'you' ? ' to fly' : ' to take the controls';
  }

  function start(pack: Pack, seed: number | string, skins: Skin[]): LocalGame {
    const run = new Run(pack, seed);
    const view = new ArenaView(run, skins, stage.batch);
    const runHud = new ArenaHud();
    hudLayer.replaceChildren(runHud.element);
    panel.watch(run);
    stage.camera.reset(run.player, VIEW_SPAN);
    const showEvents = (): void => {
      for (const event of run.world.drainEvents()) {
        view.show(event);
        runHud.show(event, run);
        panel.show(event);
        if (event.kind === 'teleported' && event.cause === 'leash') minimap.jumped(event);
      }
    };
    return {
      world: run.world,
      beforeStep(dt) {
        showEvents();
        const going = run.beforeStep(dt, pilot, pilot === pilots.you);
        if (going) view.stepped();
        if (going && run.world.tick % STEPS_IN_A_SAMPLE === 0) panel.sample();
        return going;
      },
      draw(alpha, seconds) {
        // The panel's buttons give commands while the world is paused, too.
        showEvents();
        view.draw(alpha, seconds);
        minimap.draw(run, skins);
        runHud.update(run);
        prompts.update(run);
      },
      updateUi: () => panel.updateUi(),
    };
  }

  setPilot(PILOTS.find(([name]) => name === settings.get('pilot'))?.[0] ?? 'auto');
  stage.setLayers(createGround(stage.camera, GROUNDS.grid));
  hud.append(hudLayer, minimap.element, hint, moveInput.element, prompts.element);
  const localScene = new LocalScene(host, { text: packText, sections: panel.sections, start });
  return localScene;
}
