import type { Stage } from './draw/stage.js';

/** What the page lends to a scene. It is all cleared when the scene closes. */
export interface SceneHost {
  stage: Stage;
  /** Lies over the stage. */
  hud: HTMLElement;
  /** Beside the stage; on a phone, a sheet under it. */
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
