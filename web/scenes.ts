import { openArena } from './arena/scene.js';
import { openCrypt } from './crypt/scene.js';
import { openDesign } from './design/scene.js';
import { openMeadow } from './meadow/scene.js';
import { openReplay } from './replay/scene.js';
import type { OpenScene } from './scene.js';
import { openSiege } from './siege/scene.js';
import { openSwarm } from './swarm/scene.js';
import type { IconName } from './ui/icons.js';

export interface SceneEntry {
  /** The scene's name in the URL, after `#`. */
  id: string;
  name: string;
  pitch: string;
  icon: IconName;
  open: OpenScene;
}

/** In the order of their tabs. */
export const SCENES: readonly SceneEntry[] = [
  { id: 'arena', name: 'Arena', pitch: 'A survivors run', icon: 'arena', open: openArena },
  { id: 'swarm', name: 'Swarm', pitch: '200,000 chasers', icon: 'swarm', open: openSwarm },
  { id: 'siege', name: 'Siege', pitch: 'Tower defence', icon: 'siege', open: openSiege },
  { id: 'crypt', name: 'Crypt', pitch: 'A dungeon party', icon: 'crypt', open: openCrypt },
  { id: 'meadow', name: 'Meadow', pitch: 'An online RPG', icon: 'meadow', open: openMeadow },
  { id: 'design', name: 'Design', pitch: 'Your own enemy', icon: 'design', open: openDesign },
  { id: 'replay', name: 'Replay', pitch: 'A recording', icon: 'replay', open: openReplay },
];
