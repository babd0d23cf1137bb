import type { Overflow, WorldEvent } from 'mobwright';
import { survivors } from 'mobwright/games';
import { PALETTE } from '../art/color.js';
import { Chart } from '../ui/chart.js';
import { Choice, colorKey, note, Stat, section, stats, toggle } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { whole } from '../ui/format.js';
import { VIEW_RADIUS } from './minimap.js';
import type { Run } from './run.js';

const POLICIES = [
  ['evict-oldest', 'Oldest'],
  ['evict-farthest', 'Farthest'],
  ['refuse', 'Refuse'],
] as const;
const POLICY_NOTES: Record<Overflow, string> = {
  'evict-oldest': 'A full pool drops its oldest, so new waves always arrive.',
  'evict-farthest': 'A full pool drops those farthest away, where nobody looks.',
  refuse: 'A full pool turns new waves away, however far off the old ones are.',
};
const CELLS = 100;

/** The side panel's controls and statistics for the leash and the pool. */
export class EnginePanel {
  readonly sections: HTMLElement[];
  readonly #chart: Chart;
  readonly #near = new Stat('near you', PALETTE.lime);
  readonly #leashed = new Stat('leash jumps', PALETTE.sky);
  readonly #used = new Stat('in the pool');
  readonly #protected = new Stat('protected', PALETTE.gold);
  readonly #evicted = new Stat('evicted', PALETTE.rose);
  readonly #cells = Array.from({ length: CELLS }, () => el('i'));
  readonly #pool = el('div.pool', { role: 'meter', ariaLabel: 'Pool' }, ...this.#cells);
  readonly #policyNote = note('');
  readonly #policy = new Choice<Overflow>('Overflow policy', POLICIES, (policy) => {
    this.#run.world.overflow = policy;
  });
  #run!: Run;
  #leashEnabled = true;
  #jumps = 0;
  #evictedBefore = 0;

  constructor(pilots: HTMLElement, signal: AbortSignal) {
    this.#chart = new Chart('Enemies near the player', [PALETTE.violet, PALETTE.lime], 45, signal);
    const leash = toggle('Bring stragglers back', true, (on) => {
      this.#run.world.leashEnabled = this.#leashEnabled = on;
    });
    const surge = el(
      'button.action',
      { onclick: () => survivors.surge(this.#run.world, this.#run.player) },
      'Send a surge',
    );
    const boss = el('button.action', { onclick: () => this.#run.callBoss() }, 'Call the boss');
    this.sections = [
      section('Pilot', pilots),
      section(
        'Leash',
        leash,
        stats(this.#near, this.#leashed),
        this.#chart.element,
        colorKey({ [`Within ${VIEW_RADIUS}`]: PALETTE.lime, Alive: PALETTE.violet }),
        note('Pick “Run away” and, under Pool, “Refuse”. Then switch the leash off, and watch the hunt thin out.'),
      ),
      section(
        'Pool',
        this.#pool,
        stats(this.#used, this.#protected, this.#evicted),
        this.#policy.element,
        this.#policyNote,
        el('div.row', {}, surge, boss),
      ),
    ];
  }

  watch(run: Run): void {
    this.#run = run;
    this.#jumps = this.#evictedBefore = 0;
    run.world.leashEnabled = this.#leashEnabled;
    this.#policy.show(run.world.overflow);
  }

  show(event: WorldEvent): void {
    if (event.kind === 'teleported' && event.cause === 'leash') this.#jumps++;
  }

  /** Adds a point to the chart. The x axis is world time, so the chart looks the same at any game speed. */
  sample(): void {
    const { world, player: ship } = this.#run;
    const near = world.inCircle(ship.x, ship.y, VIEW_RADIUS).length;
    this.#chart.add(world.time, world.count, near);
  }

  updateUi(): void {
    const { world, player: ship } = this.#run;
    const { capacity, used, protected: protectedCount, evicted, refused } = world.pool;
    this.#chart.draw();
    this.#near.set(whole(world.inCircle(ship.x, ship.y, VIEW_RADIUS).length));
    this.#leashed.set(whole(this.#jumps));
    this.#used.set(`${whole(used)}/${whole(capacity)}`);
    this.#protected.set(whole(protectedCount));
    this.#evicted.set(whole(evicted));
    setText(this.#policyNote, POLICY_NOTES[world.overflow] + (refused > 0 ? ` ${whole(refused)} refused so far.` : ''));

    Object.assign(this.#pool, { ariaValueNow: `${used}`, ariaValueMax: `${capacity}` });
    const cellsOf = (count: number): number => Math.ceil((count * CELLS) / Math.max(1, capacity));
    const [gold, red, full] = [protectedCount, protectedCount + evicted - this.#evictedBefore, used].map(cellsOf);
    for (const [at, cell] of this.#cells.entries()) {
      cell.className = at < gold ? 'spared' : at < red ? 'evicted' : at < full ? 'used' : '';
    }
    this.#evictedBefore = evicted;
  }
}
