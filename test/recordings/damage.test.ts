import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { createWorld } from 'mobwright';
import { openRecording, RecordingError, replay } from 'mobwright/recording';
import { expect, test } from 'vitest';
import { inflateBlock, readBlocks, writeBlock } from '../../dist/lab/recording/container.js';
import pack, { damageFormula, recordGame } from '../scenes/recorded-game.js';

const FIXTURE = readFileSync(new URL('../fixtures/recordings/0.1.0/game.mwrec', import.meta.url));
const code = { behaviors: pack, damageFormula };
const place = fc.noBias(fc.nat(FIXTURE.length - 1));
const changed = (bytes, at, by) => Uint8Array.from(bytes).fill(bytes[at] ^ by, at, at + 1);
const refusal = (reason, words) => expect.objectContaining({ reason, message: expect.stringMatching(words) });

test.each([
  ['nothing', Buffer.alloc(0), 'not-a-recording', /empty/],
  ['a pack', Buffer.from('format: 1\n'), 'not-a-recording', /not a recording/],
  ['a snapshot', createWorld(pack).snapshot(), 'not-a-recording', /a snapshot, not a recording/],
  ['a newer format', changed(FIXTURE, 8, 2), 'newer-version', /version 3, from a newer release/],
  ['a stump', FIXTURE.subarray(0, 500), 'damaged', /cut short at 500 bytes/],
  ['two in one file', Buffer.concat([FIXTURE, FIXTURE]), 'damaged', /goes on after its end/],
])('%s is refused with the cause', (_, bytes, reason, words) => {
  expect(() => openRecording(bytes)).toThrow(refusal(reason, words));
});

test('any changed byte is noticed', () => {
  const property = fc.property(place, fc.integer({ min: 1, max: 255 }), (at, by) => {
    expect(() => openRecording(changed(FIXTURE, at, by))).toThrow(RecordingError);
  });
  fc.assert(property, { seed: 9, numRuns: 300 });
});

test('a recording that is cut anywhere after its start, or ends in zeros, plays as far as it goes', () => {
  const whole = recordGame();
  const bodies = readBlocks(whole).map(({ body }) => body.byteOffset - whole.byteOffset);
  // In a body, in a head, between two blocks, and in the last block.
  const cuts = [bodies[1] + 9, bodies[2] - 9, bodies[3] - 24, whole.length - 9];
  const reached = cuts.map((at) => {
    const zeroed = Buffer.concat([whole.subarray(0, at), Buffer.alloc(whole.length)]);
    const { recording, difference, world } = replay(whole.subarray(0, at), code);
    expect([recording.complete, difference, world.tick]).toEqual([false, undefined, recording.lastTick]);
    expect(openRecording(zeroed)).toMatchObject({ complete: false, lastTick: world.tick });
    return world.tick;
  });
  expect([reached[0], new Set(reached).size, reached[3]]).toEqual([100, 4, 230]);
});

/** The fixture, with the contents of each block passed through `edit`, and checksums to match. */
function rewritten(edit) {
  const blocks = readBlocks(FIXTURE).flatMap((block, index) => {
    const contents = edit(inflateBlock(block), index);
    return contents ? [writeBlock(block.kind, Math.max(0, index - 1), contents)] : [];
  });
  return Buffer.concat(blocks);
}

test('a lost block is noticed', () => {
  expect(openRecording(rewritten((contents) => contents)).steps).toBe(130);
  expect(() => openRecording(rewritten((contents, index) => index !== 2 && contents))).toThrow(/block is missing/);
});

test('nonsense under good checksums is refused, or plays and is compared', () => {
  const property = fc.property(fc.nat(5), place, fc.integer({ min: 1, max: 255 }), (which, at, by) => {
    const bytes = rewritten((contents, index) =>
      index === which ? changed(contents, at % contents.length, by) : contents,
    );
    try {
      replay(bytes, code);
    } catch (error) {
      expect(error).toBeInstanceOf(RecordingError);
    }
  });
  fc.assert(property, { seed: 9, numRuns: 20 });
});
