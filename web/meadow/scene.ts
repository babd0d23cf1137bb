import type { Point } from 'mobwright';
import { createGround, GROUNDS } from '../draw/ground.js';
import { Overview } from '../draw/overview.js';
import { groundOf } from '../draw/scenery.js';
import { distance } from '../geometry.js';
import type { Scene, SceneHost } from '../scene.js';
import { el, setText } from '../ui/dom.js';
import { controlsHint, PilotSwitch } from '../ui/pilot-switch.js';
import { onTap } from '../ui/pointer.js';
import { spanOf } from '../zone.js';
import { MeadowHud } from './hud.js';
import { claimIdentity } from './identity.js';
import { Mirror } from './mirror.js';
import type { Actor, News } from './model.js';
import { Nameplates } from './nameplates.js';
import { MeadowPanel } from './panel.js';
import { ServedPack } from './served-pack.js';
import { MeadowView } from './view.js';
import { Walker } from './walker.js';

const RETRY_MS = 2000;

function enter({ stage, hud, panel, settings, signal }: SceneHost, served: ServedPack): Scene {
  const { zone } = served;
  const { camera, brush, canvas } = stage;
  const view = new MeadowView(zone, brush);
  const mirror = new Mirror(zone.name, claimIdentity(zone.firstEnemyId, signal), hear, signal);
  const walker = new Walker(mirror, zone);
  const figures = new MeadowHud(mirror, zone.name);
  const plates = new Nameplates(attack, zone);
  const overview = new Overview(camera, (place) => {
    pilots.set(false);
    walker.walkTo(zone.plan.nearestFloor(place));
  });
  const hint = controlsHint(['Click'], 'Tap', ' to walk, or on a monster to attack');
  hint.classList.add('low');
  const pilots = new PilotSwitch(settings, hint);
  const sidebar = new MeadowPanel(served.siblings, pilots.element, (on) => {
    view.overlay = on;
  });

  function hear(news: News): void {
    view.show(news, mirror.self);
    figures.show(news);
    if (news.kind === 'appeared' && news.actor === mirror.self)
      Object.assign(camera, { x: news.actor.x, y: news.actor.y });
  }

  function showPack(): void {
    camera.span = spanOf(zone);
    stage.setLayers(groundOf(camera, zone));
    sidebar.listTypes(zone);
  }

  function attack(id: number): void {
    pilots.set(false);
    walker.attack(id);
  }

  function enemyAt(place: Point): Actor | undefined {
    const miss = (actor: Actor): number => distance(place, { x: actor.x, y: actor.y - view.radiusOf(actor) });
    return [...mirror.actors.values()]
      .filter((actor) => actor.type !== undefined && miss(actor) < view.radiusOf(actor) * 2 + 10 * camera.pixel)
      .sort((a, b) => miss(a) - miss(b))[0];
  }

  onTap(canvas, signal, (at) => {
    const place = camera.toWorld(at);
    const enemy = enemyAt(place);
    pilots.set(false);
    if (enemy) walker.attack(enemy.id);
    else walker.walkTo(place);
  });
  camera.reset(zone.player.start, spanOf(zone));
  showPack();
  document.title = `${zone.name} · Mobwright`;
  hud.replaceChildren(plates.element, overview.element, hint, figures.element);
  panel.append(sidebar.element);

  return {
    frame(seconds) {
      if (mirror.link === 'online') void served.refresh(showPack);
      mirror.interpolate(performance.now());
      walker.step(seconds, pilots.autopilot);
      camera.follow(mirror.self, seconds);
      camera.settle(seconds);
      view.draw(mirror, walker.destination);
      stage.render();
      plates.update(mirror, camera, (actor) => view.radiusOf(actor) * 3.3);
      overview.draw(zone, view.dots(mirror, walker.destination));
      figures.update();
      sidebar.update(mirror);
    },
  };
}

/** A client of the server that served the page. */
export function openMeadow(host: SceneHost): Scene {
  const { stage, hud, settings, signal } = host;
  const status = el('p.link', { role: 'status', ariaLabel: 'Connection' }, 'Connecting…');
  let scene: Scene = { frame: () => stage.render() };

  function ask(): void {
    if (signal.aborted) return;
    ServedPack.fetch(settings.get('zone'), signal).then(
      (served) => {
        if (!signal.aborted) scene = enter(host, served);
      },
      (error: Error) => {
        setText(status, `Waiting for the server. ${error.message}.`);
        setTimeout(ask, RETRY_MS);
      },
    );
  }

  stage.setLayers(createGround(stage.camera, GROUNDS.void));
  stage.camera.reset({ x: 0, y: 0 }, 1500);
  stage.camera.settle(0);
  hud.append(status);
  ask();
  return { frame: (seconds) => scene.frame(seconds) };
}
