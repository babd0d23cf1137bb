// npm run bench:walls
import { cpus } from 'node:os';
import { createWorld, definePack } from 'mobwright';
import { meadow } from 'mobwright/packs';

const SIDE = 256;
const CELL = 4;
const CHASERS = 10_000;
const RESIDENTS = 100_000;
const SPEED = 12;
const TICK_RATE = 60;
/** Long enough for each world to pay for its sorts, its flow fields and a look by every hunter. */
const STEPS_A_TURN = 64;
const TURNS = 9;

function generator() {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** A maze with corridors and walls one cell wide, and one way between any two places. Also returns a walk through it. */
function digMaze() {
  const random = generator();
  const cells = Array.from({ length: SIDE }, () => Array(SIDE).fill('#'));
  const stack = [[129, 129]];
  const walk = [];
  cells[129][129] = '.';
  while (stack.length > 0) {
    const [column, row] = stack.at(-1);
    walk.push([column, row]);
    const ways = [
      [column + 2, row],
      [column - 2, row],
      [column, row + 2],
      [column, row - 2],
    ].filter(([x, y]) => x > 0 && y > 0 && x < SIDE - 1 && y < SIDE - 1 && cells[y][x] === '#');
    if (ways.length === 0) {
      stack.pop();
      continue;
    }
    const [x, y] = ways[Math.floor(random() * ways.length)];
    cells[y][x] = cells[(y + row) / 2][(x + column) / 2] = '.';
    stack.push([x, y]);
  }
  return { rows: cells.map((row) => row.join('')), walk };
}

const maze = digMaze();

/** Where a player is who walks the maze at the chasers' speed. */
function walkerAt(step) {
  const progress = (step * SPEED) / TICK_RATE / (2 * CELL);
  const [from, to] = maze.walk.slice(Math.floor(progress), Math.floor(progress) + 2);
  return [0, 1].map((axis) => (from[axis] + (to[axis] - from[axis]) * (progress % 1) + 0.5) * CELL);
}

function chase(places, grid, playerAt) {
  const enemies = { chaser: { hp: 1, speed: SPEED, damage: 1 } };
  const world = createWorld(definePack({ format: 1, name: 'bench', pool: { capacity: places.length }, enemies, grid }));
  const [x, y] = playerAt(0);
  world.addPlayer({ id: 1, x, y, hp: Infinity });
  world.spawn(places.map((place) => ({ type: 'chaser', ...place })));
  return () => {
    world.movePlayer(1, ...playerAt(world.tick));
    world.step();
    world.drainEvents();
  };
}

function scatter(count, side, allows = () => true) {
  const random = generator();
  const places = [];
  while (places.length < count) {
    const place = { x: random() * side, y: random() * side };
    if (allows(place)) places.push(place);
  }
  return places;
}

/** `meadow`'s spawns, spread over a field wide enough to give each resident as much room as it has there. */
function wanderers() {
  const half = 2500 * Math.sqrt(RESIDENTS / meadow.spawns.length);
  const { spawns } = meadow.source;
  const share = Math.floor(RESIDENTS / spawns.length);
  const world = createWorld(
    definePack({
      ...meadow.source,
      bounds: { minX: -half, minY: -half, maxX: half, maxY: half },
      spawns: spawns.map((spawn, index) => ({
        ...spawn,
        count: index > 0 ? share : RESIDENTS - share * (spawns.length - 1),
        area: [half, half],
      })),
    }),
  );
  world.addPlayer({ id: 1, x: 0, y: 0, hp: Infinity });
  return () => {
    world.step();
    world.drainEvents();
  };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Steps two worlds in turns, so that a busy machine slows them alike, and prints the median ratio of their CPU times. */
function compare(name, limit, step, baseline) {
  const time = (run, steps) => {
    const start = process.cpuUsage();
    for (let done = 0; done < steps; done++) run();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / steps;
  };
  for (const run of [step, baseline]) time(run, 4 * STEPS_A_TURN);
  const turns = Array.from({ length: TURNS }, () => [time(step, STEPS_A_TURN), time(baseline, STEPS_A_TURN)]);
  const ratio = median(turns.map(([own, other]) => own / other));
  const [own, other] = [0, 1].map((side) => median(turns.map((turn) => turn[side])).toFixed(2));
  console.log(`${name}: ${ratio.toFixed(2)}× (${own} against ${other} ms a step); wanted ${limit}× at most`);
  if (!(ratio <= limit)) process.exitCode = 1;
}

const grid = { cell: CELL, x: 0, y: 0, rows: maze.rows };
const places = scatter(
  CHASERS,
  SIDE * CELL,
  ({ x, y }) => maze.rows[Math.floor(y / CELL)][Math.floor(x / CELL)] === '.',
);
/** The same walk, along the outside of the maze's unbroken outer wall. */
const outsideAt = (step) => [-CELL, walkerAt(step)[1]];

console.log(`Node ${process.versions.node} on ${cpus()[0]?.model ?? 'an unknown processor'}\n`);
compare(
  '10,000 chasers, maze against open ground',
  2,
  chase(places, grid, walkerAt),
  chase(places, undefined, walkerAt),
);
compare('10,000 chasers, no route against a route', 1, chase(places, grid, outsideAt), chase(places, grid, walkerAt));
// The chasers' bodies cover a tenth of their ground, as in the main benchmark's spread scene.
const spread = scatter(RESIDENTS, Math.sqrt(10 * Math.PI * RESIDENTS));
compare('100,000 residents against 100,000 chasers', 1, wanderers(), chase(spread, undefined, walkerAt));
