// The parts of the declaration language that a recursive list of effects needs, tried on a small language of that kind.
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { compileValue } from '../../dist/content/compile-value.js';
import { inherit } from '../../dist/content/inheritance.js';
import { formatPath } from '../../dist/content/problems.js';
import { readValue } from '../../dist/content/read.js';
import { checkReferences } from '../../dist/content/references.js';
import { statedFields } from '../../dist/content/stated.js';
import { packJsonSchema } from '../../dist/files/editor/json-schema.js';
import { CASTER } from '../fixtures/packs/declared.js';

function read(written) {
  const problems = [];
  const report = (message, path) => void problems.push(`${formatPath(path)}: ${message}`);
  const value = readValue(CASTER, written, report);
  checkReferences(CASTER, value, { item: ['wand'], 'enemy type': ['bat'] }, report);
  return { value, problems };
}

const casting = (effects) => ({ skills: [{ do: effects }] });
const SPIRAL = casting([{ repeat: { every: '100ms', do: { summon: 'bat', damage: [1, 2] } } }, { damage: 5 }]);

describe('a recursive list of effects', () => {
  it('compiles to flat, tagged lists, with bare values expanded and defaults filled in', () => {
    const { value, problems } = read({ skills: ['wand', ...SPIRAL.skills] });
    expect(problems).toEqual([]);
    const inner = [
      { effect: 'damage', amount: [1, 2], drain: 0 },
      { effect: 'summon', enemy: 'bat' },
    ];
    expect(compileValue(CASTER, value).skills).toEqual([
      'wand',
      {
        do: [
          { effect: 'repeat', every: 0.1, do: inner },
          { effect: 'damage', amount: [5, 5], drain: 0 },
        ],
      },
    ]);
    expect(read(value).value).toEqual(value);
  });

  it.each([
    [{ skills: ['wnad'] }, 'skills[0]: unknown item "wnad"; did you mean "wand"?'],
    [casting([{ repeat: { do: [{ summon: 'bta' }] } }]), 'skills[0].do[0].repeat.do[0].summon: unknown enemy type'],
    [casting({ summon: { enemy: 'bta' } }), 'skills[0].do.summon.enemy: unknown enemy type'],
    [casting([{ damgae: 1 }]), 'skills[0].do[0].damgae: unknown key "damgae"; did you mean "damage"?'],
    [casting({ damage: -1 }), 'skills[0].do.damage: must be at least 0'],
    [casting({ damage: { drain: 1 } }), 'skills[0].do.damage.amount: is required'],
  ])('refuses %j at its place', (written, problem) => {
    expect(read(written).problems).toEqual([expect.stringContaining(problem)]);
  });

  it('refuses a cycle, and nesting past the limit', () => {
    const loop = [];
    for (let copy = 0; copy < 9; copy++) loop.push({ repeat: { do: loop } });
    expect(read(casting(loop)).problems).toEqual(Array(9).fill(expect.stringContaining('is cyclic')));
    const deep = Array.from({ length: 100_000 }).reduce((inner) => [{ repeat: { do: inner } }], []);
    expect(read(casting(deep)).problems[0]).toContain('the limit is 64');
  });

  it('states the same whether a value is bare, or is written out with its defaults', () => {
    const stated = (damage) => statedFields(CASTER, read(casting({ damage })).value);
    for (const damage of [5, { amount: 5 }, { amount: 5, drain: '0%' }]) {
      expect(stated(damage)).toEqual(casting({ damage: 5 }));
    }
    expect(stated({ amount: 5, drain: 1 })).toEqual(casting({ damage: { amount: 5, drain: 1 } }));
  });

  it('has a JSON Schema that follows it to any depth', () => {
    const validate = new Ajv({ allowUnionTypes: true }).compile(
      JSON.parse(JSON.stringify(packJsonSchema(() => '', CASTER))),
    );
    const misspelt = casting([{ repeat: { do: [{ repeat: { do: { damgae: 1 } } }] } }]);
    expect([SPIRAL, { skills: ['wand'] }, misspelt].map((written) => validate(written))).toEqual([true, true, false]);
  });
});

it('a partial table inherits key by key', () => {
  const merged = inherit(CASTER, { resist: { fire: 1, ice: 1 } }, { resist: { ice: 0 } });
  expect(merged).toEqual({ resist: { fire: 1, ice: 0 } });
});
