import { type Scene, type SceneHost, whenLoaded } from '../scene.js';
import { complain } from '../ui/notices.js';

/** The workbench. Most visitors never open it, so its code is loaded only now. */
export function openDesign(host: SceneHost): Scene {
  const loading = import('./open-workbench.js')
    .then(({ openWorkbench }) => openWorkbench(host))
    .catch((error: Error) => void complain(`The workbench could not be opened. ${error.message}.`));
  return whenLoaded(host, loading);
}
