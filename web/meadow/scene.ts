import type { Point } from 'mobwright';
import { groundOf } from '../draw/scenery.js';
import { ZoneMap } from '../draw/zone-map.js';
import { distance } from '../geometry.js';
import type { Scene, SceneHost } from '../scene.js';
import { el, setText } from '../ui/dom.js';
import { controlsHint, PilotSwitch } from '../ui/pilot-switch.js';
import { onTap } from '../ui/pointer.js';
import { spanOf } from '../zone.js';
import { MeadowHud } from './hud.js';
import { claimIdentity } from './identity.js';
import type { Actor, ZoneEvent } from './model.js';
import { Nameplates } from './nameplates.js';
import { MeadowPanel } from './panel.js';
import { PlayerController } from './player-controller.js';
import { RemoteZone } from './remote-zone.js';
import { ServedPack } from './served-pack.js';
import { MeadowView } from './view.js';

const RETRY_MS = 2000;

function enter({ stage, hud, panel, settings, signal }: SceneHost, served: ServedPack): Scene {
  const { zone } = served;
  const { camera, batch, canvas } = stage;
  const view = new MeadowView(zone, batch);
  const remote = new RemoteZone(zone.name, claimIdentity(zone.firstEnemyId, signal), onEvent, signal);
  const controller = new PlayerController(remote, zone);
  const meadowHud = new MeadowHud(remote, zone.name);
  const plates = new Nameplates(attack, zone);
  const zoneMap = new ZoneMap(camera, (place) => {
    pilots.set(false);
    controller.walkTo(zone.plan.nearestFloor(place));
  });
  const hint = controlsHint(['Click'], 'Tap', ' to walk, or on a monster to attack');
  hint.classList.add('low');
  const pilots = new PilotSwitch(settings, hint);
  const sidebar = new MeadowPanel(served.zoneNames, pilots.element, (on) => {
    view.overlay = on;
  });

  function onEvent(event: ZoneEvent): void {
    view.show(event, remote.self);
    meadowHud.show(event);
    if (event.kind === 'appeared' && event.actor === remote.self)
      Object.assign(camera, { x: event.actor.x, y: event.actor.y });
  }

  function showPack(): void {
    camera.span = spanOf(zone);
    stage.setLayers(groundOf(camera, zone));
    sidebar.listTypes(zone);
  }

  function attack(id: number): void {
    pilots.set(false);
    controller.attack(id);
  }

  function enemyAt(place: Point): Actor | undefined {
    const miss = (actor: Actor): number => distance(place, { x: actor.x, y: actor.y - view.radiusOf(actor) });
    return [...remote.actors.values()]
      .filter((actor) => actor.type !== undefined && miss(actor) < view.radiusOf(actor) * 2 + 10 * camera.pixel)
      .sort((a, b) => miss(a) - miss(b))[0];
  }

  onTap(canvas, signal, (at) => {
    const place = camera.toWorld(at);
    const enemy = enemyAt(place);
    pilots.set(false);
    if (enemy) controller.attack(enemy.id);
    else controller.walkTo(place);
  });
  camera.reset(zone.player.start, spanOf(zone));
  showPack();
  document.title = `${zone.name} · Mobwright`;
  hud.replaceChildren(plates.element, zoneMap.element, hint, meadowHud.element);
  panel.append(sidebar.element);

  return {
    frame(seconds) {
      if (remote.connection === 'online') void served.refresh(showPack);
      remote.interpolate(performance.now());
      controller.step(seconds, pilots.autopilot);
      camera.follow(remote.self, seconds);
      camera.update(seconds);
      view.draw(remote, controller.destination);
      stage.render();
      plates.update(remote, camera, (actor) => view.radiusOf(actor) * 3.3);
      zoneMap.draw(zone, view.dots(remote, controller.destination));
      meadowHud.update();
      sidebar.update(remote);
    },
  };
}

/** A client of the server that served the page. */
export function openMeadow(host: SceneHost): Scene {
  const { stage, hud, settings, signal } = host;
  const status = el('p.connection', { role: 'status', ariaLabel: 'Connection' }, 'Connecting…');
  let scene: Scene = { frame: () => stage.render() };

  function fetchPack(): void {
    if (signal.aborted) return;
    ServedPack.fetch(settings.get('zone'), signal).then(
      (served) => {
        if (!signal.aborted) scene = enter(host, served);
      },
      (error: Error) => {
        setText(status, `Waiting for the server. ${error.message}.`);
        setTimeout(fetchPack, RETRY_MS);
      },
    );
  }

  stage.showEmpty();
  hud.append(status);
  fetchPack();
  return { frame: (seconds) => scene.frame(seconds) };
}
