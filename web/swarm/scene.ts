import type { Pack } from 'mobwright';
import { writeSetting } from '../address.js';
import { PALETTE } from '../art/color.js';
import type { Look } from '../art/looks.js';
import { PROPS } from '../art/props.js';
import type { Brush } from '../draw/brush.js';
import { createDarts, fillDarts } from '../draw/darts.js';
import { createGround, GROUNDS } from '../draw/ground.js';
import { packColor } from '../draw/instances.js';
import { type LocalGame, Workbench } from '../local/workbench.js';
import type { Scene, SceneHost } from '../scene.js';
import { placeOf } from '../ui/pointer.js';
import { Gauges } from './gauges.js';
import packText from './swarm.yaml?raw';
import { Vortex } from './vortex.js';

function drawLure(brush: Brush, { lure: { x, y }, eye, world }: Vortex): void {
  brush.glow(x, y, eye * 6, PALETTE.violet, 0.45);
  brush.disc(x, y, eye * 1.02, PALETTE.ink, 0.92);
  brush.ring(x, y, eye * 1.02, 2, PALETTE.white, 0.9);
  brush.glow(x, y, eye, PALETTE.lime, 0.7);
  brush.figure(PROPS.sparkle, x, y, eye * 0.4, PALETTE.lime, { angle: world.time });
}

/** Up to 200,000 chasers, drawn from the world's columns in one call. */
export function openSwarm(host: SceneHost): Scene {
  const { stage, hud, settings, signal } = host;
  const { camera, canvas, brush } = stage;
  const darts = createDarts(camera);
  let vortex: Vortex;
  const gauges = new Gauges(Number(settings.get('count')), signal, {
    resize() {
      writeSetting('count', gauges.count);
      workbench.restart();
    },
    useKernel: (kernel) => vortex.useKernel(kernel),
  });

  function start(pack: Pack, seed: number | string, looks: Look[]): LocalGame {
    vortex = new Vortex(pack, seed, gauges.count, gauges.kernel);
    const colors = Uint32Array.from(looks, ({ color }) => packColor(color, 1));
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
        camera.settle(seconds);
        fillDarts(darts, vortex.world.columns, alpha, colors);
        drawLure(brush, vortex);
      },
      report: (timings) => gauges.report(vortex.world, timings),
    };
  }

  const lead = (event: PointerEvent): void => {
    vortex.aim = event.type === 'pointerleave' ? undefined : camera.toWorld(placeOf(event));
  };
  for (const type of ['pointerdown', 'pointermove', 'pointerleave'] as const)
    canvas.addEventListener(type, lead, { signal });
  stage.setLayers(createGround(camera, GROUNDS.void), darts);
  hud.append(gauges.element);
  const workbench = new Workbench(host, {
    text: packText,
    sections: gauges.sections,
    stepBudget: 20,
    recordsOnRequest: true,
    start,
  });
  return workbench;
}
