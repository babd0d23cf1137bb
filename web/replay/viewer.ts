import type { Player, PlayerId, Point, World } from 'mobwright';
import type { Playback } from 'mobwright/recording';
import { PALETTE } from '../art/color.js';
import { type Dot, Overview } from '../draw/overview.js';
import { Minds } from '../local/minds.js';
import type { Scene, SceneHost } from '../scene.js';
import { iconButton } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { onDrag, onTap } from '../ui/pointer.js';
import { spanOf } from '../zone.js';
import { cautionsOf, ReplayPanel } from './panel.js';
import { Projector } from './projector.js';
import { Timeline } from './timeline.js';
import { MOST_FIGURES, ReplayView } from './view.js';

const REPORT_MS = 200;
const ZOOM_STEP = 1.5;
const MOST_DOTS = 2000;

/** How wide a throng is, to show it whole. */
function widthOf({ columns: { count, x } }: World): number {
  const sorted = x.slice(0, count).sort();
  return sorted[Math.floor(count * 0.99)] - sorted[Math.floor(count * 0.01)];
}

/** Plays an open recording, with the timeline, a free camera and the inspector. */
export class Viewer implements Scene {
  readonly #world: World;
  readonly #projector: Projector;
  readonly #timeline: Timeline;
  readonly #minds: Minds;
  readonly #panel: ReplayPanel;
  readonly #overview: Overview;
  readonly #cautions = el('p.cautions', { role: 'status', ariaLabel: 'Cautions' });
  #view: ReplayView;
  /** Whom the camera follows while they are there. `null` once the viewer has moved it. */
  #chosen: PlayerId | undefined | null;
  #reportAt = 0;
  /** All that the last frame's look depended on. */
  #picture = '';

  constructor(
    private readonly host: SceneHost,
    name: string,
    playback: Playback,
  ) {
    const { stage, hud, panel, signal } = host;
    const { camera, canvas, brush } = stage;
    const { world } = playback;
    this.#world = world;
    this.#view = new ReplayView(world, stage);
    this.#minds = new Minds(brush, false);
    this.#projector = new Projector(
      playback,
      {
        beforeStep: () => this.#view.beforeStep(),
        afterStep: (events) => {
          this.#followPack();
          for (const event of events) this.#view.show(event);
        },
        afterJump: () => {
          this.#followPack();
          this.#view.forget();
        },
      },
      signal,
    );
    this.#timeline = new Timeline(this.#projector, signal);
    this.#panel = new ReplayPanel(name, playback, this.#minds.section(world.pack.grid !== undefined), (player) => {
      this.#chosen = player;
    });
    this.#panel.listTypes(world, this.#view.looks);
    this.#overview = new Overview(camera, (place) => this.#lookAt(place));

    const { zone } = this.#view;
    const span = zone.setting === 'arena' ? (world.pack.waves?.ring[1] ?? 0) * 1.6 || spanOf(zone) : spanOf(zone);
    camera.reset(zone.player.start, world.count > MOST_FIGURES ? Math.max(span, widthOf(world) * 1.2) : span);
    onTap(canvas, signal, (at) => this.#minds.pick(world, this.#view.looks, camera.toWorld(at)));
    onDrag(canvas, signal, (by) =>
      this.#lookAt({ x: camera.x - by.x * camera.pixel, y: camera.y - by.y * camera.pixel }),
    );
    const zoom = el(
      'div.zoom.card',
      {},
      iconButton('plus', 'Zoom in', () => camera.zoomBy(ZOOM_STEP)),
      iconButton('minus', 'Zoom out', () => camera.zoomBy(1 / ZOOM_STEP)),
    );
    const parts = [this.#overview.element, zoom, this.#cautions, this.#minds.inspector.element, this.#timeline.element];
    hud.replaceChildren(el('div.layer.replay', {}, ...parts));
    panel.replaceChildren(this.#panel.element);
    document.title = `${name} · Mobwright`;
  }

  frame(seconds: number): void {
    const { stage } = this.host;
    const { camera, canvas } = stage;
    const projector = this.#projector;
    projector.advance(this.#timeline.paused ? 0 : seconds * this.#timeline.speed);
    this.#timeline.update();
    const { alpha, time, playback } = projector;
    const followed = this.#followed();
    if (followed) Object.assign(camera, this.#view.placeOf(followed, alpha));
    const { overlay, inspector } = this.#minds;
    const { x, y, zoom } = camera;
    const picture = `${[playback.step, alpha, x, y, zoom, followed?.id, overlay, inspector.selected, canvas.width, canvas.height]}`;
    const changed = picture !== this.#picture;
    this.#picture = picture;
    if (changed) {
      camera.settle(this.#timeline.paused ? 1 : seconds);
      this.#view.draw(alpha, time, followed?.id);
      this.#minds.draw(this.#world, this.#view.zone.plan);
      stage.render();
      this.#overview.draw(this.#view.zone, this.#dots(followed));
    }
    if (performance.now() >= this.#reportAt || (changed && this.#timeline.paused)) this.#report(followed);
  }

  #followed(): Player | undefined {
    const world = this.#world;
    if (this.#chosen === null) return undefined;
    const id = this.#chosen !== undefined && world.player(this.#chosen) ? this.#chosen : world.players().at(0);
    return id === undefined ? undefined : world.player(id);
  }

  #lookAt({ x, y }: Point): void {
    this.#chosen = null;
    Object.assign(this.host.stage.camera, { x, y });
  }

  /** The game may have edited its pack in the middle. */
  #followPack(): void {
    if (this.#view.pack === this.#world.pack) return;
    this.#view = new ReplayView(this.#world, this.host.stage);
    this.#panel.listTypes(this.#world, this.#view.looks);
  }

  *#dots(followed: Player | undefined): Iterable<Dot> {
    const world = this.#world;
    const { count, x, y, type } = world.columns;
    for (let at = 0; at < count; at += Math.ceil(count / MOST_DOTS)) {
      yield { x: x[at], y: y[at], color: this.#view.looks[type[at]].color };
    }
    for (const id of world.players()) {
      yield { ...(world.player(id) as Player), color: id === followed?.id ? PALETTE.lime : PALETTE.sky, person: true };
    }
  }

  #report(followed: Player | undefined): void {
    this.#reportAt = performance.now() + REPORT_MS;
    this.#panel.update(followed?.id);
    this.#minds.inspector.refresh(this.#world);
    setText(this.#cautions, cautionsOf(this.#projector.playback).join(' '));
  }
}
