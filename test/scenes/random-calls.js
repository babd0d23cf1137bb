// @ts-nocheck: tests carry no types, though a checked script imports this one.
// Random play through every command. It draws only on its dice and on what the world shows, with portable arithmetic.

export function diceFrom(seed) {
  let state = seed | 0;
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const word = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((word ^ (word >>> 15)) >>> 0) / 0x1_0000_0000;
  };
  return {
    between: (low, high) => low + (high - low) * next(),
    below: (count) => Math.floor(count * next()),
    pick: (choices) => choices[Math.floor(choices.length * next())],
    chance: (share) => next() < share,
  };
}

const PLAYER_IDS = [1, 2, 'ada', 'zoë'];
const REACH = 130;

/** For each command: how often it comes, and a function that gives valid arguments, or nothing if there are none. */
function choices(world, { between, below, pick, chance }) {
  const place = () => between(-REACH, REACH);
  const type = () => pick(world.pack.types).id;
  const player = pick(world.players());
  const ids = world.ids();
  // The oldest are picked most, so that residents see long fights. Some picks are of the dead.
  const id = (pick(chance(0.5) ? ids.slice(0, 10) : ids) ?? 0) + (chance(0.1) ? 1 : 0);
  const ifPlayer = (args) => () => (player === undefined ? undefined : args());
  const ring = () => [between(20, 40), between(40, 80)];
  const request = () => ({
    type: type(),
    x: place(),
    y: place(),
    ...pick([{}, {}, { difficulty: 1.5 }, { hp: 3, rewards: false }, { protected: true }, { wanderRadius: 25, z: 2 }]),
    ...(chance(0.2) && { heading: between(0, 6), scaling: { speed: 2 } }),
  });
  const blow = () => ({
    by: player,
    ...pick([{}, { quiet: true }, { knockback: { x: between(-9, 9), y: 4 } }, { tag: 'blade', cooldown: 0.5 }]),
  });
  const status = () =>
    pick([
      { kind: 'slow', factor: pick([0, 0.5]), seconds: pick([1, Infinity]) },
      { kind: 'stun', seconds: between(0, 1) },
      { kind: 'burn', perSecond: 6, seconds: 2, by: player },
    ]);
  const newPlayer = () => {
    const free = pick(PLAYER_IDS.filter((other) => !world.player(other)));
    const hp = pick([undefined, 30, Infinity]);
    return free && [{ id: free, x: place(), y: place(), hp, data: { bag: [below(9), 'rope'], luck: between(0, 1) } }];
  };
  const stats = () =>
    pick([{ targetable: chance(0.8) }, { invulnerable: chance(0.3) }, { radius: 5, dropRate: 2 }, { aspd: 190 }]);
  const { grid } = world.pack;
  return {
    step: [4, () => [pick([0, 0.01, 0.05, 0.4])]],
    addPlayer: [3, newPlayer],
    movePlayer: [8, ifPlayer(() => [player, place(), place()])],
    updatePlayer: [2, ifPlayer(() => [player, stats()])],
    damagePlayer: [1, ifPlayer(() => [player, pick([5, Infinity])])],
    healPlayer: [1, ifPlayer(() => [player, 50])],
    revivePlayer: [4, ifPlayer(() => [player])],
    removePlayer: [1, ifPlayer(() => [player])],
    startAttack: [6, ifPlayer(() => [player, id])],
    stopAttack: [1, ifPlayer(() => [player])],
    spawn: [5, () => [Array.from({ length: pick([1, 3, 20]) }, request)]],
    despawn: [2, () => [id]],
    addSpawn: [1, () => [{ enemy: type(), x: place(), y: place(), count: 2, link: pick(['gang', undefined]) }]],
    removeSpawn: [1, () => [id]],
    setRespawn: [1, () => [id, pick([0, 2])]],
    damage: [16, () => [id, pick([0.5, 12, 40, Infinity]), blow()]],
    heal: [2, () => [id, 10]],
    push: [2, () => [id, between(-20, 20), between(-20, 20)]],
    teleport: [2, () => [id, 2 * place(), 2 * place()]],
    updateEnemy: [2, () => [id, pick([{ speed: 7 }, { damage: 0 }, { maxHp: 44 }, { immune: chance(0.5) }])]],
    applyStatus: [5, () => [id, status()]],
    clearStatus: [1, () => [id, pick([undefined, 'slow'])]],
    addThreat: [3, ifPlayer(() => [id, player, between(0, 50)])],
    taunt: [2, ifPlayer(() => [id, player, pick([1, Infinity])])],
    removeShot: [1, () => [world.shots.count > 0 ? world.shots.id[0] : 0]],
    removeShockwave: [1, () => [world.shockwaves.count > 0 ? world.shockwaves.id[0] : 0]],
    setBlocked: [4, () => grid && [below(grid.rows[0].length), below(grid.rows.length), chance(0.4)]],
    overflow: [1, () => [pick(['evict-oldest', 'evict-farthest', 'refuse'])]],
    leashEnabled: [1, () => [chance(0.8)]],
    leashDistance: [1, () => [between(90, 200)]],
    leashRing: [1, () => [ring()]],
    nextId: [1, () => [world.nextId + below(3)]],
    'waves.enabled': [1, () => [chance(0.8)]],
    'waves.time': [1, () => [between(0, 30)]],
    'waves.rate': [1, () => [between(0.5, 2)]],
    'waves.scaling': [1, () => [pick([1, { hp: 2, xp: 3 }])]],
    'waves.ring': [1, () => [ring()]],
  };
}

/** Runs one random command, and returns it with its result. */
export function randomCall(world, dice) {
  const table = choices(world, dice);
  const call = dice.pick(Object.entries(table).flatMap(([name, [weight]]) => Array(weight).fill(name)));
  const args = table[call][1]();
  return args && { call, args, result: world.execute({ call, args }) };
}
