import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CompletionContext } from '@codemirror/autocomplete';
import { yaml } from '@codemirror/lang-yaml';
import { EditorState } from '@codemirror/state';
import { expect, it, vi } from 'vitest';
import { complete } from '../../web/editor/help.js';
import { skinWarnings } from '../../web/editor/skin-warnings.js';
import { ROOT, read } from '../docs/pages.js';

// PixiJS, which reads the colours, looks at this as it loads.
vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: '' }));
// The tests leave all of dist to Node, which has no `?raw`.
vi.mock('mobwright/pack.schema.json?raw', async () => ({
  default: (await import('../docs/pages.js')).read('dist/pack.schema.json'),
}));

const HEAD =
  'format: 1\nitems: { gel: {} }\nstatuses: { chill: {} }\nskills: { nova: {} }\nenemies:\n  bat: { hp: 1 }\n  rat:\n    hp: 1\n';
const stateOf = (doc) => EditorState.create({ doc, extensions: yaml() });

/** What would be written at the bar. */
function offers(typed, explicit = true) {
  const text = HEAD + typed;
  const found = complete(new CompletionContext(stateOf(text.replace('|', '')), text.indexOf('|'), explicit));
  return found?.options.map(({ apply, label }) => apply ?? label) ?? [];
}

it.each([
  ['    sp|', 'speed: ', 'hp: '],
  ['    |\n    damage: 1', 'speed: ', 'damage: '],
  ['    sp|: 3', 'speed', 'speed: '],
  ['wa|', 'waves: ', 'speed: '],
  ['    shot: { every: 1, | }', 'spread: ', 'every: '],
  ['    aggro: |', 'passive', 'speed: '],
  ['    behavior: m|', 'melee', 'passive'],
  ['    heals: |', 'false', 'melee'],
  ['    summon: { enemy: | }', 'bat', 'gel'],
  ['    drops:\n      - item: |', 'gel', 'bat'],
  ['    reactions:\n      - wh|', 'when: ', 'speed: '],
  ['    reactions:\n      - chance: 1\n        |', 'when: ', 'chance: '],
  ['    reactions:\n      - do: [{ si| }]', 'signal: ', 'when: '],
  ['    skills: [nova, |]', 'nova', 'chill'],
  ['    skills:\n      - n|', 'nova', 'bat'],
  ['    skills:\n      - do:\n          - repeat: { do: { status: | } }', 'chill', 'nova'],
  ['waves:\n  phases:\n    - roster: { | }', 'bat: ', 'nova: '],
  ['    skills: [{ data: { figure: | } }]', 'bolt', 'slime'],
  ['    data: { figure: | }', 'slime', 'bat'],
])('at %j offers %j and not %j', (typed, wanted, unwanted) => {
  expect(offers(typed)).toContain(wanted);
  expect(offers(typed)).not.toContain(unwanted);
});

it.each(['    # sp|', '    name: "sp|"', '    speed: 1|', '    behavior: melee|', '    constructor: { a| }'])(
  'keeps out of the way at %j',
  (typed) => expect(offers(typed, false)).toEqual([]),
);

it('warns of a colour or a figure that the page cannot draw, and of no other', () => {
  const lines = [
    '    data: { color: reddish, figure: dragon }',
    '  a: { data: { color: 0xff0000, figure: bee } }',
    '  b: { color: x, data: { color: "#f00" } }',
  ];
  expect(skinWarnings(stateOf(HEAD + lines.join('\n')))).toMatchObject([
    { path: 'enemies.rat.data.color', line: 9, column: 20 },
    { path: 'enemies.rat.data.figure', line: 9, message: expect.stringContaining('slime') },
  ]);
});

it('finds nothing to warn of in the packs of the gallery', () => {
  const paths = readdirSync(join(ROOT, 'packs'), { recursive: true }).filter((path) => path.endsWith('.yaml'));
  expect(paths.length).toBeGreaterThan(20);
  expect(paths.flatMap((path) => skinWarnings(stateOf(read(`packs/${path}`))))).toEqual([]);
});
