/** What a recorder needs of a world beyond its public calls. Nothing here changes a world. */

import { refuse } from './api/checks.js';
import type { Command } from './api/commands.js';
import type { Data, PlayerId } from './pack/values.js';
import { checksumState } from './save/checksum.js';
import { takeSnapshot } from './save/snapshot.js';
import { World } from './world.js';

export { isPlain } from './pack/plain-data.js';
export { Digest } from './state/digest.js';

export interface Probe {
  readonly hasDamageFormula: boolean;
  /** Like `onCommand`, but ahead of every listener. The tap must give no command, and must not throw. */
  tap(listener: (command: Command) => void): () => void;
  checksum(): number;
  players(): readonly { readonly id: PlayerId; readonly data: Data | undefined }[];
  /** A snapshot in which each player's `data` has been through `clean`. */
  snapshot(clean: (data: unknown) => unknown): Uint8Array;
}

export function probe(world: World, name: string): Probe {
  if (!(world instanceof World)) refuse(name, 'a world', world);
  const controller = World.controllerOf(world);
  return {
    hasDamageFormula: controller.state.damageFormula !== undefined,
    tap(listener) {
      controller.taps.add(listener);
      return () => void controller.taps.delete(listener);
    },
    checksum: () => checksumState(controller.state),
    players: () => controller.state.players,
    snapshot(clean) {
      const { state } = controller;
      const players = state.players.map((player) => ({ ...player, data: clean(player.data) as Data | undefined }));
      return takeSnapshot({ ...state, players });
    },
  };
}
