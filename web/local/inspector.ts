import type { Explanation, Point, World } from 'mobwright';
import type { Skin } from '../art/skins.js';
import { iconButton } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { whole } from '../ui/format.js';
import { portrait } from '../ui/icons.js';

const place = ({ x, y }: Point): string => `${Math.round(x)}, ${Math.round(y)}`;

function evictionOf({ protected: isProtected, evictionRank }: Explanation): string {
  if (evictionRank === undefined) return isProtected ? 'protected' : 'never';
  return evictionRank === 0 ? 'next' : `after ${whole(evictionRank)} others`;
}

/** The rows of the inspector, as label and text. A row whose text is undefined is not shown. */
function factsOf(world: World, explanation: Explanation): [string, string | undefined][] {
  const enemy = world.enemy(explanation.id);
  const timers = Object.entries(explanation.timers).map(([name, left]): [string, string] => [
    name,
    `${left.toFixed(1)} s`,
  ]);
  if (!enemy) return [['state', explanation.state], ...timers];
  return [
    ['state', explanation.state],
    ['health', `${whole(Math.ceil(enemy.hp))} / ${whole(enemy.maxHp)}`],
    ['target', explanation.target === undefined ? undefined : `player ${explanation.target}`],
    ['goal', explanation.goal && place(explanation.goal)],
    ['home', explanation.home && place(explanation.home)],
    ...explanation.threat.map(({ player, threat }): [string, string] => [`threat of ${player}`, whole(threat)]),
    ['leash', explanation.leash],
    ['evicted', evictionOf(explanation)],
    ...timers,
  ];
}

/** A card that shows `world.explain(id)` for one enemy. */
export class Inspector {
  readonly element = el('section.inspector.card', { ariaLabel: 'Explanation', hidden: true });
  selected: number | undefined;
  readonly #summary = el('p');
  readonly #facts = el('dl');

  open(id: number, name: string, skin: Skin): void {
    this.selected = id;
    const title = el('div', {}, el('h2', {}, name), el('code', {}, `world.explain(${id})`));
    const close = iconButton('close', 'Close', () => this.close());
    this.element.replaceChildren(el('div.heading', {}, portrait(skin), title, close), this.#summary, this.#facts);
    this.element.hidden = false;
  }

  close(): void {
    this.selected = undefined;
    this.element.hidden = true;
  }

  refresh(world: World): void {
    if (this.selected === undefined) return;
    const explanation = world.explain(this.selected);
    setText(this.#summary, explanation.summary);
    const rows = factsOf(world, explanation).flatMap(([name, text]) =>
      text ? [el('dt', {}, name), el('dd', {}, text)] : [],
    );
    this.#facts.replaceChildren(...rows);
  }
}
