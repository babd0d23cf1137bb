import '../styles/siege.css';
import type { Pack, Point } from 'mobwright';
import packText from '../../packs/siege.yaml?raw';
import { PALETTE } from '../art/color.js';
import type { Skin } from '../art/skins.js';
import { createDungeon } from '../draw/dungeon.js';
import { createGround, GROUNDS } from '../draw/ground.js';
import { type LocalGame, LocalScene } from '../local/local-scene.js';
import type { Scene, SceneHost } from '../scene.js';
import { note, section } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { el, onGameKey } from '../ui/dom.js';
import { clock } from '../ui/format.js';
import { controlsHint } from '../ui/pilot-switch.js';
import { onDrag, pointerPosition } from '../ui/pointer.js';
import { Battle } from './battle.js';
import { SiegeHud } from './hud.js';
import { SiegeView } from './view.js';

/** On a screen this narrow, in CSS pixels, the whole map would be too small to build on. */
const NARROW = 600;

/** Tower defence between two armies. */
export function openSiege(host: SceneHost): Scene {
  const { stage, hud, signal } = host;
  const { camera, canvas } = stage;
  const hudLayer = el('div.layer');
  const dialog = new Dialog();
  const lookAt: Point = { x: 0, y: 0 };
  let pointer: Point | undefined;
  let siegeHud: SiegeHud;

  function start(pack: Pack, seed: number | string, skins: Skin[]): LocalGame {
    const battle = new Battle(pack, seed);
    const { world, plan } = battle;
    const view = new SiegeView(battle, skins, stage.batch);
    siegeHud = new SiegeHud(battle, skins);
    hudLayer.replaceChildren(siegeHud.element);
    dialog.hide();
    stage.setLayers(pack.grid ? createDungeon(camera, plan, pack.bounds) : createGround(camera, GROUNDS.grid));
    camera.reset(pack.player.start, 1);
    const narrow = camera.width < NARROW && camera.width < camera.height;
    camera.zoomBy(narrow ? 2 : 1);
    Object.assign(lookAt, { x: narrow ? -plan.columns * plan.cell * 0.15 : 0, y: 0 });
    return {
      world,
      beforeStep() {
        for (const event of world.drainEvents()) {
          battle.onEvent(event);
          view.show(event);
          siegeHud.show(event);
        }
        return battle.lives > 0;
      },
      draw: (alpha, seconds) => view.draw(alpha, seconds, siegeHud.chosen, pointer && camera.toWorld(pointer), lookAt),
      updateUi() {
        siegeHud.update();
        if (battle.lives > 0) return;
        dialog.show(battle, `The keep fell at ${clock(world.time)}`, () => [
          el('div.row', {}, el('button.action.primary', { onclick: () => localScene.reseed() }, 'Play again')),
        ]);
      },
      tap(place, enemy) {
        const refusal = enemy === undefined && siegeHud.chosen && battle.build(siegeHud.chosen, place);
        if (refusal) siegeHud.notices.post(PALETTE.sky, refusal);
      },
    };
  }

  const point = (event: PointerEvent): void => {
    pointer = event.type === 'pointermove' && event.pointerType === 'mouse' ? pointerPosition(event) : undefined;
    localScene.redraw();
  };
  for (const type of ['pointermove', 'pointerleave'] as const) canvas.addEventListener(type, point, { signal });
  onDrag(canvas, signal, ({ x, y }) =>
    Object.assign(lookAt, { x: lookAt.x - x * camera.pixel, y: lookAt.y - y * camera.pixel }),
  );
  onGameKey(signal, ({ code }) => {
    siegeHud.choose(Number(code.replace(/^(Digit|Numpad)/, '')) - 1);
    localScene.redraw();
  });
  hud.append(hudLayer, controlsHint(['Click'], 'Tap', ' beside a lane to build a tower'), dialog.element);
  const about =
    'Raiders, guards and towers are all enemies, on different sides. Kills pay gold, and each raider who reaches the keep costs a life.';
  const localScene = new LocalScene(host, { text: packText, sections: [section('Siege', note(about))], start });
  return localScene;
}
