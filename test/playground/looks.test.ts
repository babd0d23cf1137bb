import { arena, meadow } from 'mobwright/packs';
import { describe, expect, it, vi } from 'vitest';
import { CREATURES } from '../../web/art/creatures.js';
import { skinsOf } from '../../web/art/skins.js';

// PixiJS, which reads colours for the looks, asks for a `navigator` as it loads. Node 20 has none.
vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: '' }));

describe('looks', () => {
  const many = Array.from({ length: 20 }, (_, at) => ({
    id: `${at}`,
    behavior: 'chase',
    data: { color: 'no colour' },
  }));

  it.each([
    ['arena', arena.types],
    ['meadow', meadow.types],
    ['a pack of twenty chasers', many],
  ])('give each type of %s its own silhouette and colour', (_name, types) => {
    const looks = skinsOf(types);
    expect(new Set(looks.map(({ sprite }) => sprite)).size).toBe(types.length);
    expect(new Set(looks.map(({ color }) => color)).size).toBe(types.length);
  });

  it('draws a creature by its id, wherever it stands in the pack', () => {
    const looks = skinsOf(['wolf', 'bee', 'slime'].map((id) => ({ id, behavior: 'melee' })));
    expect(looks.map(({ sprite }) => sprite)).toEqual([CREATURES.hopper, CREATURES.bee, CREATURES.slime]);
  });
});
