import type { Pack } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { Skin } from '../art/skins.js';
import { createCrowdLayer, fillCrowdLayer } from '../draw/crowd-layer.js';
import { createGround, GROUNDS } from '../draw/ground.js';
import { packColor } from '../draw/instances.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';
import { type LocalGame, LocalScene } from '../local/local-scene.js';
import type { Scene, SceneHost } from '../scene.js';
import { pointerPosition } from '../ui/pointer.js';
import { writeSetting } from '../url-hash.js';
import { Gauges } from './gauges.js';
import packText from './swarm.yaml?raw';
import { Vortex } from './vortex.js';

function drawLure(batch: SpriteBatch, { lure: { x, y }, arrivalRadius, world }: Vortex): void {
  batch.glow(x, y, arrivalRadius * 6, PALETTE.violet, 0.45);
  batch.disc(x, y, arrivalRadius * 1.02, PALETTE.ink, 0.92);
  batch.ring(x, y, arrivalRadius * 1.02, 2, PALETTE.white, 0.9);
  batch.glow(x, y, arrivalRadius, PALETTE.lime, 0.7);
  batch.sprite(PROPS.sparkle, x, y, arrivalRadius * 0.4, PALETTE.lime, { angle: world.time });
}

/** Up to 200,000 chasers, drawn in one call. */
export function openSwarm(host: SceneHost): Scene {
  const { stage, hud, settings, signal } = host;
  const { camera, canvas, batch } = stage;
  const crowdLayer = createCrowdLayer(camera);
  let vortex: Vortex;
  const gauges = new Gauges(Number(settings.get('count')), signal, {
    resize() {
      writeSetting('count', gauges.count);
      localScene.restart();
    },
    useKernel: (kernel) => vortex.useKernel(kernel),
  });

  function start(pack: Pack, seed: number | string, skins: Skin[]): LocalGame {
    vortex = new Vortex(pack, seed, gauges.count, gauges.kernel);
    const colors = Uint32Array.from(skins, ({ color }) => packColor(color, 1));
    camera.reset({ x: 0, y: 0 }, vortex.radius * 1.85);
    return {
      get world() {
        return vortex.world;
      },
      beforeStep(dt) {
        vortex.beforeStep(dt);
        return true;
      },
      draw(alpha, seconds) {
        camera.update(seconds);
        fillCrowdLayer(crowdLayer, vortex.world, alpha, colors);
        drawLure(batch, vortex);
      },
      updateUi: (timings) => gauges.updateUi(vortex.world, timings),
    };
  }

  const lead = (event: PointerEvent): void => {
    vortex.aim = event.type === 'pointerleave' ? undefined : camera.toWorld(pointerPosition(event));
  };
  for (const type of ['pointerdown', 'pointermove', 'pointerleave'] as const)
    canvas.addEventListener(type, lead, { signal });
  stage.setLayers(createGround(camera, GROUNDS.void), crowdLayer);
  hud.append(gauges.element);
  const localScene = new LocalScene(host, {
    text: packText,
    sections: gauges.sections,
    stepBudget: 20,
    recordsOnRequest: true,
    start,
  });
  return localScene;
}
