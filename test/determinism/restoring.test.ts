import fc from 'fast-check';
import { restoreWorld } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { openScene, playTurn, SCENES } from '../scenes/index.js';
import { runs } from '../support/long.js';

const RANDOM_SCENES = SCENES.filter(({ name }) => name.startsWith('random calls'));

/** What a game can read, beyond the hash: derived state shows here. */
function readings(world) {
  const { count, x, y, faceX, flags } = world.columns;
  return {
    hash: world.hash(),
    alpha: world.alpha,
    pool: world.pool,
    players: world.players().map((id) => world.player(id)),
    columns: [x, y, faceX, flags].map((column) => column.slice(0, count)),
    near: [world.nearest(5, 5), world.inCircle(0, 0, 60), world.canSee(-80, -70, 80, 20)],
    oldest: world
      .ids()
      .slice(0, 12)
      .map((id) => world.explain(id)),
  };
}

describe('the scenes', () => {
  const commands = new Set();
  const happenings = new Set();
  const playEverything = () => {
    for (const scene of commands.size === 0 ? SCENES : []) {
      const world = openScene(scene);
      world.onCommand(({ call }) => commands.add(call));
      for (let turn = 0; turn < scene.turns; turn++) {
        for (const { kind, reason, cause, ability } of playTurn(scene, world, turn).events) {
          happenings.add(kind).add(`${kind} ${reason ?? cause ?? ability}`);
        }
      }
    }
  };

  it('use every command', () => {
    playEverything();
    let all = [];
    try {
      openScene(SCENES[0]).execute({ call: '', args: [] });
    } catch (error) {
      all = error.message.match(/(?<=")[\w.]+(?=")/g);
    }
    expect([...commands, 'restore'].sort()).toEqual(all.sort());
  });

  it('bring about every kind of event, by every ability and cause', () => {
    playEverything();
    const wanted = [
      ...'spawned damaged healed evaded died playerDied outOfRange phaseChanged wavePhase signalled'.split(' '),
      ...'interrupted statusAdded statusRemoved transformed factionChanged arrived orderFailed'.split(' '),
      ...'spawning pushed playerHealed'.split(' '),
      ...['skill', 'area', 'status', 'reflect'].map((cause) => `playerHit ${cause}`),
      ...['evicted', 'expired', 'leashed', 'removed', 'arrived'].map((reason) => `despawned ${reason}`),
      ...['leash', 'blink', 'return', 'command'].map((cause) => `teleported ${cause}`),
      ...['contact', 'melee', 'shot', 'shockwave'].map((cause) => `playerHit ${cause}`),
      ...['stopped', 'switched', 'player-died', 'player-left', 'despawned', 'evaded', 'timeout'].map(
        (reason) => `attackStopped ${reason}`,
      ),
      ...['shot', 'shockwave', 'charge', 'summon'].map((ability) => `fired ${ability}`),
      ...['shot', 'charge', 'melee'].map((ability) => `telegraphed ${ability}`),
    ];
    expect(wanted.filter((happening) => !happenings.has(happening))).toEqual([]);
  });
});

describe('a world that is saved and restored at every step', () => {
  it.each(SCENES)('plays $name as an unbroken one does', (scene) => {
    const unbroken = openScene(scene);
    // Each snapshot goes into the world that is two turns stale, and has the other kernel.
    const relay = [openScene(scene, { kernel: 'js' }), openScene(scene, { kernel: 'wasm' })];
    for (let turn = 0; turn < scene.turns; turn++) {
      const [from, to] = turn % 2 ? relay.toReversed() : relay;
      const said = JSON.stringify(playTurn(scene, from, turn));
      expect(said, `turn ${turn}`).toBe(JSON.stringify(playTurn(scene, unbroken, turn)));
      to.restore(from.snapshot());
      if (turn % 10 === 9) expect(to.hash(), `turn ${turn}`).toBe(unbroken.hash());
    }
    expect(readings(relay[scene.turns % 2])).toEqual(readings(unbroken));
  });
});

describe('under random calls', () => {
  const interruption = fc.record({
    turns: fc.integer({ min: 0, max: 40 }),
    how: fc.constantFrom('reload', 'roll back', 'take the same pack'),
    kernel: fc.constantFrom('js', 'wasm', 'auto'),
    detour: fc.integer({ min: 1, max: 25 }),
  });

  it('saves and restores at random points change nothing', () => {
    const plan = fc.array(interruption, { minLength: 3, maxLength: 8 });
    fc.assert(
      fc.property(fc.nat(1), fc.integer(), plan, (index, seed, interruptions) => {
        const scene = RANDOM_SCENES[index];
        const unbroken = openScene(scene, { seed });
        let world = openScene(scene, { seed });
        unbroken.drainEvents();
        world.drainEvents();
        let turn = 0;
        for (const { turns, how, kernel, detour } of interruptions) {
          for (const end = turn + turns; turn < end; turn++) {
            const said = JSON.stringify(playTurn(scene, world, turn, seed));
            expect(said).toBe(JSON.stringify(playTurn(scene, unbroken, turn, seed)));
          }
          const bytes = world.snapshot();
          for (let extra = 0; extra < detour; extra++) playTurn(scene, world, extra, ~seed);
          if (how === 'reload') world = restoreWorld(scene.pack, bytes, { kernel });
          else world.restore(bytes, how === 'roll back' ? undefined : { pack: { ...scene.pack } });
          expect(Buffer.compare(world.snapshot(), bytes)).toBe(0);
          expect(readings(world)).toEqual(readings(unbroken));
        }
      }),
      { seed: Number(process.env.SEED ?? 4), numRuns: runs(8), endOnFailure: true },
    );
  });
});
