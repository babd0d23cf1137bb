import type { Explanation, Point, World } from 'mobwright';
import type { Look } from '../art/looks.js';
import { iconButton } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { whole } from '../ui/format.js';
import { portrait } from '../ui/icons.js';

const place = ({ x, y }: Point): string => `${Math.round(x)}, ${Math.round(y)}`;

function evictionOf({ protected: spared, evictionRank }: Explanation): string {
  if (evictionRank === undefined) return spared ? 'protected' : 'never';
  return evictionRank === 0 ? 'next' : `after ${whole(evictionRank)} others`;
}

/** The facts worth a row. One that does not apply is left out. */
function factsOf(world: World, why: Explanation): [string, string | undefined][] {
  const enemy = world.enemy(why.id);
  const timers = Object.entries(why.timers).map(([name, left]): [string, string] => [name, `${left.toFixed(1)} s`]);
  if (!enemy) return [['state', why.state], ...timers];
  return [
    ['state', why.state],
    ['health', `${whole(Math.ceil(enemy.hp))} / ${whole(enemy.maxHp)}`],
    ['target', why.target === undefined ? undefined : `player ${why.target}`],
    ['goal', why.goal && place(why.goal)],
    ['home', why.home && place(why.home)],
    ...why.threat.map(({ player, threat }): [string, string] => [`threat of ${player}`, whole(threat)]),
    ['leash', why.leash],
    ['evicted', evictionOf(why)],
    ...timers,
  ];
}

/** A card that shows `world.explain(id)` for one enemy. */
export class Inspector {
  readonly element = el('section.inspector.card', { ariaLabel: 'Explanation', hidden: true });
  selected: number | undefined;
  readonly #summary = el('p');
  readonly #facts = el('dl');

  open(id: number, name: string, look: Look): void {
    this.selected = id;
    const title = el('div', {}, el('h2', {}, name), el('code', {}, `world.explain(${id})`));
    const close = iconButton('close', 'Close', () => this.close());
    this.element.replaceChildren(el('div.heading', {}, portrait(look), title, close), this.#summary, this.#facts);
    this.element.hidden = false;
  }

  close(): void {
    this.selected = undefined;
    this.element.hidden = true;
  }

  refresh(world: World): void {
    if (this.selected === undefined) return;
    const why = world.explain(this.selected);
    setText(this.#summary, why.summary);
    const rows = factsOf(world, why).flatMap(([name, text]) => (text ? [el('dt', {}, name), el('dd', {}, text)] : []));
    this.#facts.replaceChildren(...rows);
  }
}
