// @ts-nocheck: tests carry no types, though a checked script imports this one.
import { restoreWorld } from 'mobwright';
import { openScene, playTurn, SCENES } from './index.js';

/** 32-bit FNV-1a, carried on from `digest`. */
function digestText(text, digest = 0x811c9dc5) {
  for (let at = 0; at < text.length; at++) digest = Math.imul(digest ^ text.charCodeAt(at), 0x01000193);
  return digest >>> 0;
}

const hex = (digest) => digest.toString(16).padStart(8, '0');

/** By scene: the last hash, a digest of every event and result, and one of the last snapshot's bytes. */
export function playAll(kernel) {
  return Object.fromEntries(
    SCENES.map((scene) => {
      let world = openScene(scene, { kernel });
      let events;
      for (let turn = 0; turn < scene.turns; turn++) {
        events = digestText(JSON.stringify(playTurn(scene, world, turn)), events);
        // Half way, so that each engine's own saving and loading is under test too.
        if (turn === scene.turns / 2) world = restoreWorld(scene.pack, world.snapshot(), { ...scene.options, kernel });
      }
      if (world.kernel !== kernel) throw new Error(`${scene.name} ran on the ${world.kernel} kernel, not ${kernel}`);
      const snapshot = world.snapshot().reduce((digest, byte) => digestText(String(byte), digest), 0);
      return [scene.name, { hash: world.hash(), events: hex(events), snapshot: hex(snapshot) }];
    }),
  );
}
