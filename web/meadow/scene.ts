import type { Point } from 'mobwright';
import { groundOf } from '../draw/scenery.js';
import { ZoneMap } from '../draw/zone-map.js';
import { distance } from '../geometry.js';
import { type Scene, type SceneHost, whenLoaded } from '../scene.js';
import { el, setText } from '../ui/dom.js';
import { controlsHint, PilotSwitch } from '../ui/pilot-switch.js';
import { onTap } from '../ui/pointer.js';
import { spanOf } from '../zone.js';
import { MeadowHud } from './hud.js';
import { claimIdentity, type Identity } from './identity.js';
import type { Actor, ZoneEvent } from './model.js';
import { Nameplates } from './nameplates.js';
import { MeadowPanel } from './panel.js';
import { PlayerController } from './player-controller.js';
import { RemoteZone } from './remote-zone.js';
import { NoServer, ServedPack } from './served-pack.js';
import { MeadowView } from './view.js';

const RETRY_MS = 2000;

function enter({ stage, hud, panel, settings, signal }: SceneHost, served: ServedPack, identity: Identity): Scene {
  const { zone } = served;
  const { camera, batch, canvas } = stage;
  const view = new MeadowView(zone, batch);
  const remote = new RemoteZone(zone.name, identity, onEvent, signal);
  const controller = new PlayerController(remote, zone);
  const meadowHud = new MeadowHud(remote, zone.name);
  const plates = new Nameplates(attack, zone);
  const zoneMap = new ZoneMap(camera, (place) => {
    pilots.set(false);
    controller.walkTo(zone.plan.nearestFloor(place));
  });
  const hint = controlsHint(['Click'], 'Tap', ' to walk, or on a monster to attack');
  hint.classList.add('low');
  const pilots = new PilotSwitch(settings);
  const sidebar = new MeadowPanel(served.zoneNames, identity.characterId, pilots.element, (on) => {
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

function explainNoServer({ hud }: SceneHost): void {
  const text =
    'It is a client of an online game, and this page comes from a host that only serves files. Run this, and open the address that it prints:';
  const parts = [el('h2', {}, 'This scene needs a server'), el('p', {}, text), el('pre', {}, 'npx mobwright serve')];
  hud.replaceChildren(el('div.dialog.invitation', { role: 'status' }, ...parts));
}

async function join(host: SceneHost): Promise<Scene | undefined> {
  const { hud, settings, signal } = host;
  const status = el('p.connection', { role: 'status', ariaLabel: 'Connection' }, 'Connecting…');
  hud.append(status);
  while (!signal.aborted) {
    const served = await ServedPack.fetch(settings.get('zone'), signal).catch((error: Error) => error);
    if (served instanceof ServedPack) {
      const identity = await claimIdentity(served.zone.firstEnemyId, Number(settings.get('besides')), signal);
      return signal.aborted ? undefined : enter(host, served, identity);
    }
    if (served instanceof NoServer) return void explainNoServer(host);
    setText(status, `Waiting for the server. ${served.message}.`);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  return undefined;
}

/** A client of the server that served the page. */
export const openMeadow = (host: SceneHost): Scene => whenLoaded(host, join(host));
