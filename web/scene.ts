import type { Stage } from './draw/stage.js';

/** The parts of the page that a scene may use. They are all cleared when the scene closes. */
export interface SceneHost {
  stage: Stage;
  /** The layer of HTML over the canvas. */
  hud: HTMLElement;
  /** The side panel. On a phone it is a sheet under the canvas. */
  panel: HTMLElement;
  /** A strip under the canvas, which takes no room while it is empty. */
  dock: HTMLElement;
  /** Opens or shuts the panel, on a screen too small to show it always. */
  showPanel(shown: boolean): void;
  settings: URLSearchParams;
  /** Aborts when the scene closes. */
  signal: AbortSignal;
}

export interface Scene {
  /** Moves on by `seconds` of real time, draws, and renders the stage. */
  frame(seconds: number): void;
  /** Puts a dropped pack in the scene's own editor. Without this, the pack opens in the workbench. */
  openPack?(name: string, text: string): void;
}

export type OpenScene = (host: SceneHost) => Scene;

/** A scene that shows an empty stage until `loading` gives the real one. */
export function whenLoaded({ stage }: SceneHost, loading: Promise<Scene | undefined>): Scene {
  let drawnSize = '';
  let scene: Scene = {
    frame() {
      const size = `${[stage.canvas.width, stage.canvas.height]}`;
      if (size !== drawnSize) stage.render();
      drawnSize = size;
    },
  };
  stage.showEmpty();
  void loading.then((loaded) => {
    scene = loaded ?? scene;
  });
  return { frame: (seconds) => scene.frame(seconds) };
}
