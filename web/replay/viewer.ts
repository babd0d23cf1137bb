import type { Player, PlayerId, Point, World } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { type Dot, ZoneMap } from '../draw/zone-map.js';
import { AiDebugger } from '../local/ai-debugger.js';
import type { Scene, SceneHost } from '../scene.js';
import { iconButton } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { onDrag, onTap } from '../ui/pointer.js';
import { spanOf } from '../zone.js';
import { findFate } from './find-fate.js';
import { ReplayPanel, warningsOf } from './panel.js';
import { PlaybackClock } from './playback-clock.js';
import type { OpenRecording } from './recording-file.js';
import { Timeline } from './timeline.js';
import { MAX_SPRITES, ReplayView } from './view.js';

const UI_UPDATE_MS = 200;
const ZOOM_STEP = 1.5;
const MAX_DOTS = 2000;

/** The width of the middle 98% of the crowd, for fitting it in the view. */
function widthOf({ columns: { count, x } }: World): number {
  const sorted = x.slice(0, count).sort();
  return sorted[Math.floor(count * 0.99)] - sorted[Math.floor(count * 0.01)];
}

/** Plays an open recording, with the timeline, a free camera and the inspector. */
export class Viewer implements Scene {
  readonly #world: World;
  readonly #playbackClock: PlaybackClock;
  readonly #timeline: Timeline;
  readonly #aiDebugger: AiDebugger;
  readonly #panel: ReplayPanel;
  readonly #zoneMap: ZoneMap;
  readonly #warnings = el('p.cautions', { role: 'status', ariaLabel: 'Cautions' });
  #view: ReplayView;
  /** The player that the camera follows, if that player is present. It is `null` once the user has moved the camera. */
  #chosen: PlayerId | undefined | null;
  #uiUpdateAt = 0;
  /** A key made of everything that affects the rendered image. If it has not changed, the frame can be skipped. */
  #frameKey = '';

  constructor(
    private readonly host: SceneHost,
    opened: OpenRecording,
  ) {
    const { file, playback } = opened;
    const { stage, hud, panel, signal } = host;
    const { camera, canvas, batch } = stage;
    const { world } = playback;
    this.#world = world;
    this.#view = new ReplayView(world, stage);
    this.#aiDebugger = new AiDebugger(batch, false);
    this.#playbackClock = new PlaybackClock(
      playback,
      {
        beforeStep: () => this.#view.beforeStep(),
        afterStep: (events) => {
          this.#syncPack();
          for (const event of events) this.#view.show(event);
        },
        afterSeek: () => {
          const { inspector } = this.#aiDebugger;
          if (inspector.selected !== undefined) inspector.fate ??= findFate(playback, inspector.selected);
          this.#syncPack();
          this.#view.clearEffects();
        },
      },
      signal,
    );
    this.#timeline = new Timeline(this.#playbackClock, signal);
    this.#panel = new ReplayPanel(opened, this.#aiDebugger.section(world.pack.grid !== undefined), (player) => {
      this.#chosen = player;
    });
    this.#panel.listTypes(world, this.#view.skins);
    this.#zoneMap = new ZoneMap(camera, (place) => this.#lookAt(place));

    const { zone } = this.#view;
    const span = zone.setting === 'arena' ? (world.pack.waves?.ring[1] ?? 0) * 1.6 || spanOf(zone) : spanOf(zone);
    camera.reset(zone.player.start, world.count > MAX_SPRITES ? Math.max(span, widthOf(world) * 1.2) : span);
    onTap(canvas, signal, (at) => this.#aiDebugger.pick(world, this.#view.skins, camera.toWorld(at)));
    onDrag(canvas, signal, (by) =>
      this.#lookAt({ x: camera.x - by.x * camera.pixel, y: camera.y - by.y * camera.pixel }),
    );
    const zoom = el(
      'div.zoom.card',
      {},
      iconButton('plus', 'Zoom in', () => camera.zoomBy(ZOOM_STEP)),
      iconButton('minus', 'Zoom out', () => camera.zoomBy(1 / ZOOM_STEP)),
    );
    const parts = [
      this.#zoneMap.element,
      zoom,
      this.#warnings,
      this.#aiDebugger.inspector.element,
      this.#timeline.element,
    ];
    hud.replaceChildren(el('div.layer.replay', {}, ...parts));
    panel.replaceChildren(this.#panel.element);
    document.title = `${file.name} · Mobwright`;
  }

  frame(seconds: number): void {
    const { stage } = this.host;
    const { camera, canvas } = stage;
    const playbackClock = this.#playbackClock;
    playbackClock.advance(this.#timeline.paused ? 0 : seconds * this.#timeline.speed);
    this.#timeline.update();
    const { alpha, time, playback } = playbackClock;
    const followed = this.#followed();
    if (followed) Object.assign(camera, this.#view.positionOf(followed, alpha));
    const { overlay, inspector } = this.#aiDebugger;
    const { x, y, zoom } = camera;
    const frameKey = `${[playback.step, alpha, x, y, zoom, followed?.id, overlay, inspector.selected, canvas.width, canvas.height]}`;
    const changed = frameKey !== this.#frameKey;
    this.#frameKey = frameKey;
    if (changed) {
      camera.update(this.#timeline.paused ? 1 : seconds);
      this.#view.draw(alpha, time, followed?.id);
      this.#aiDebugger.draw(this.#world, this.#view.zone.plan);
      stage.render();
      this.#zoneMap.draw(this.#view.zone, this.#dots(followed));
    }
    if (performance.now() >= this.#uiUpdateAt || (changed && this.#timeline.paused)) this.#updateUi(followed);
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

  /** Rebuilds the view if the recorded game has switched to an edited pack. */
  #syncPack(): void {
    if (this.#view.pack === this.#world.pack) return;
    this.#view = new ReplayView(this.#world, this.host.stage);
    this.#panel.listTypes(this.#world, this.#view.skins);
  }

  *#dots(followed: Player | undefined): Iterable<Dot> {
    const world = this.#world;
    const { count, x, y, type } = world.columns;
    for (let at = 0; at < count; at += Math.ceil(count / MAX_DOTS)) {
      yield { x: x[at], y: y[at], color: this.#view.skins[type[at]].color };
    }
    for (const id of world.players()) {
      yield { ...(world.player(id) as Player), color: id === followed?.id ? PALETTE.lime : PALETTE.sky, person: true };
    }
  }

  #updateUi(followed: Player | undefined): void {
    this.#uiUpdateAt = performance.now() + UI_UPDATE_MS;
    this.#panel.update(followed?.id);
    this.#aiDebugger.inspector.refresh(this.#world);
    setText(this.#warnings, warningsOf(this.#playbackClock.playback).join(' '));
  }
}
