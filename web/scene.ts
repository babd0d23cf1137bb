import type { Stage } from './draw/stage.js';

/** The parts of the page that a scene may use. They are all cleared when the scene closes. */
export interface SceneHost {
  stage: Stage;
  /** The layer of HTML over the canvas. */
  hud: HTMLElement;
  /** The side panel. On a phone it is a sheet under the canvas. */
  panel: HTMLElement;
  settings: URLSearchParams;
  /** Aborts when the scene closes. */
  signal: AbortSignal;
}

export interface Scene {
  /** Moves on by `seconds` of real time, draws, and renders the stage. */
  frame(seconds: number): void;
}

export type OpenScene = (host: SceneHost) => Scene;
