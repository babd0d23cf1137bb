import fc from 'fast-check';
import { restoreWorld } from 'mobwright';
import { expect, it } from 'vitest';
import { packFrom, RUINS } from '../scenes/bestiary.js';
import { openScene, playTurn, SCENES } from '../scenes/index.js';
import { diceFrom } from '../scenes/random-calls.js';
import { runs } from '../support/long.js';

const RANDOM_SCENES = SCENES.filter(({ name }) => name.startsWith('random calls'));
const BEHAVIORS = ['chase', 'sweep', 'sniper_mobile', 'sniper_fixed', 'boss', 'melee', 'weave'];
const shot = { every: 1, telegraph: 0.3, speed: 50, damage: 1 };

/** Each changes a source in place. One may leave it invalid, and is then not used. */
function edits(source, { pick, between, below, chance }) {
  const id = pick(Object.keys(source.enemies));
  const type = source.enemies[id];
  const spawn = pick(source.spawns) ?? {};
  const set = (target, fields) => () => Object.assign(target, fields);
  const size = between(60, 300);
  return [
    set(type, { hp: between(1, 200), speed: pick([0, 40]), damage: pick([0, 9]), radius: between(0.5, 12) }),
    set(type, { behavior: pick(BEHAVIORS), shot }),
    set(type, { aggro: pick(['always', 'aggressive', 'passive', 'never']) }),
    set(type, { leash: pick(['none', 'teleport', 'despawn', 'return', 'give-up']) }),
    set(type, { protected: chance(0.5), statusImmune: chance(0.5), lifetime: pick([undefined, 3]) }),
    set(type, { phases: pick([undefined, [{ below: 0.9, speed: 3, shot }]]) }),
    set(type, { shot, charge: undefined, summon: undefined, blink: undefined, reactions: undefined }),
    set(type, { summon: { enemy: id, every: 2, max: 1 }, reactions: [{ do: { flee: 1 } }] }),
    () => {
      delete source.enemies[id];
      source.spawns = source.spawns.filter(({ enemy }) => enemy !== id).map((rest) => ({ ...rest, rare: undefined }));
      if (source.waves) source.waves.scheduled = source.waves.scheduled.filter(({ enemy }) => enemy !== id);
    },
    set(source, { enemies: { [`new${below(3)}`]: { hp: 9, weight: 5, tier: 'LOW' }, [id]: type, ...source.enemies } }),
    set(source, { spawns: source.spawns.filter((other) => other !== spawn).reverse() }),
    set(source, { spawns: [{ enemy: id, x: 10, y: 10, count: 2, link: 'gang' }, ...source.spawns] }),
    set(spawn, pick([{ count: below(5) }, { enemy: id }, { x: between(-99, 99) }, { patrol: pick([[], [[0, 0]]]) }])),
    set(source, { bounds: { minX: -size, minY: -size, maxX: size, maxY: size } }),
    set(source, { pool: { capacity: below(80), overflow: pick(['evict-farthest', 'refuse']) } }),
    set(source, { leash: pick([undefined, { distance: 99, ring: [20, 30] }]), tickRate: pick([10, 60]) }),
    set(source, { waves: pick([undefined, { phases: [{ at: 3 }], scheduled: [{ enemy: id, every: 1 }] }]) }),
    set(source, { firstId: below(900), player: { hp: 50, radius: 6 } }),
    set(source, { grid: pick([undefined, { ...RUINS, rows: RUINS.rows.toReversed() }, { ...RUINS, cell: 25 }]) }),
    set(source, { grid: { ...RUINS, rows: ['.#.', '###'] } }),
  ];
}

function randomPatch(pack, dice) {
  let patched = packFrom({ ...pack.source, name: `${pack.name}+` });
  for (let left = 1 + dice.below(12); left > 0; left--) {
    const source = structuredClone(patched.source);
    dice.pick(edits(source, dice))();
    try {
      patched = packFrom(source);
    } catch (error) {
      expect(error.name).toBe('PackError');
    }
  }
  return patched;
}

function expectCoherent(world) {
  const { types, bounds } = world.pack;
  const enemies = world.ids().map((id) => world.enemy(id));
  const keys = enemies.flatMap(({ key }) => key ?? []);
  expect([world.count, world.columns.count]).toEqual([enemies.length, enemies.length]);
  expect(new Set(keys).size).toBe(keys.length);
  expect(world.pool.used).toBe(enemies.length - keys.length);
  const faults = enemies.filter(({ id, type, x, y, hp, maxHp, speed, damage, radius, phase, target, engagedBy }) => {
    const spec = types.find((other) => other.id === type);
    const inBounds = x >= bounds.minX && x <= bounds.maxX && y >= bounds.minY && y <= bounds.maxY;
    return !(
      [x, y, hp, speed, damage].every(Number.isFinite) &&
      hp > 0 &&
      hp <= maxHp &&
      radius === spec.radius &&
      phase < spec.forms.length &&
      (spec.behavior === 'sweep' || (inBounds && world.canSee(x, y, x, y))) &&
      (target === undefined || (world.player(target).hp > 0 && spec.aggro !== 'never')) &&
      engagedBy.every((player) => world.player(player).target === id) &&
      world.inCircle(x, y, 0).includes(id)
    );
  });
  expect(faults).toEqual([]);
  for (const id of world.players()) {
    const { target: attacking } = world.player(id);
    if (attacking !== undefined) expect(world.enemy(attacking).engagedBy).toContain(id);
  }
}

it('any chain of patches leaves a coherent world that plays on and saves again', () => {
  fc.assert(
    fc.property(fc.nat(1), fc.integer(), (index, seed) => {
      const scene = RANDOM_SCENES[index];
      const dice = diceFrom(seed);
      const world = openScene(scene, { seed });
      let turn = 0;
      for (; turn < 60; turn++) playTurn(scene, world, turn, seed);
      for (let round = 0; round < 4; round++) {
        const [pack, bytes, before, { nextId }] = [randomPatch(world.pack, dice), world.snapshot(), world.ids(), world];
        const { added, removed } = world.restore(bytes, { pack });
        expect(world.drainEvents()).toEqual([]);
        expect(restoreWorld(pack, bytes, { allowPackChange: true }).hash()).toBe(world.hash());
        expect(new Set(world.ids())).toEqual(new Set([...before.filter((id) => !removed.includes(id)), ...added]));
        expect(added.filter((id) => id < nextId && !removed.includes(id))).toEqual([]);
        const { used, capacity } = world.pool;
        if (world.overflow !== 'refuse') expect(used).toBeLessThanOrEqual(Math.max(capacity, world.pool.protected));
        expectCoherent(world);
        // Its derived state is rebuilt from nothing, so it differs if the patch left any out of date.
        const reloaded = restoreWorld(pack, world.snapshot());
        for (const end = turn + 25; turn < end; turn++) {
          const said = JSON.stringify(playTurn(scene, world, turn, seed));
          expect(said).toBe(JSON.stringify(playTurn(scene, reloaded, turn, seed)));
        }
        expect(reloaded.hash()).toBe(world.hash());
        expectCoherent(world);
      }
    }),
    { seed: Number(process.env.SEED ?? 4), numRuns: runs(6), endOnFailure: true },
  );
});

it.each(SCENES)('a patch that only renames the pack changes nothing in $name', (scene) => {
  const [unbroken, patched] = [openScene(scene), openScene(scene)];
  for (let turn = 0; turn < Math.min(scene.turns, 300); turn++) {
    const said = JSON.stringify(playTurn(scene, patched, turn));
    expect(said, `turn ${turn}`).toBe(JSON.stringify(playTurn(scene, unbroken, turn)));
    if (turn % 20 > 0) continue;
    patched.restore(patched.snapshot(), { pack: packFrom({ ...scene.pack.source, name: `turn ${turn}` }) });
  }
});
