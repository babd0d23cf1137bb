import type { Player, PlayerId, World } from 'mobwright';
import type { Playback } from 'mobwright/recording';
import type { Look } from '../art/looks.js';
import { Bestiary } from '../ui/bestiary.js';
import { note, Stat, section, stats } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { clock, whole } from '../ui/format.js';
import { filePicker } from './shelf.js';

const MOST_LISTED_PLAYERS = 12;

/** What keeps this from being all that happened, or exactly that. */
export function cautionsOf({ recording, visibleDifference }: Playback): string[] {
  const { needs, complete, lastTick } = recording;
  const cautions: string[] = [];
  if (visibleDifference) cautions.push(`From tick ${whole(visibleDifference.tick)}, this is not what was recorded.`);
  const code = [...needs.behaviors.map(({ name }) => `“${name}”`), ...(needs.damageFormula ? ['damageFormula'] : [])];
  if (code.length > 0) cautions.push(`Built-in rules stand in for the game's own code: ${code.join(', ')}.`);
  if (!complete) cautions.push(`The recording is cut short after tick ${whole(lastTick)}.`);
  return cautions;
}

/** The file, its players and its enemies. */
export class ReplayPanel {
  readonly element: HTMLElement;
  readonly #verdict = el('output.note', { ariaLabel: 'Verdict' });
  readonly #alive = new Stat('Enemies');
  readonly #players = el('div.players');
  readonly #bestiary = new Bestiary();
  #buttons = new Map<PlayerId, HTMLElement>();

  constructor(
    name: string,
    private readonly playback: Playback,
    minds: HTMLElement,
    private readonly follow: (player: PlayerId) => void,
  ) {
    const { seconds, steps } = playback.recording;
    const [length, ticks] = [new Stat('Length'), new Stat('Steps')];
    length.set(clock(seconds + 1e-6));
    ticks.set(whole(steps));
    this.element = el(
      'div.page',
      {},
      section(
        'Recording',
        el('p.file-name', {}, name),
        stats(length, ticks, this.#alive),
        this.#verdict,
        el('div.row', {}, filePicker('Open another')),
      ),
      section('Players', this.#players, note('Pick one to follow. Drag the stage or click the map to look elsewhere.')),
      minds,
      section('Types', this.#bestiary.element),
    );
  }

  listTypes(world: World, looks: readonly Look[]): void {
    this.#bestiary.list(world.pack.types, looks);
  }

  update(followed: PlayerId | undefined): void {
    const { world, prepared, recording, visibleDifference } = this.playback;
    const { type, count } = world.columns;
    this.#bestiary.count(type.subarray(0, count));
    this.#alive.set(whole(count));
    const checking = `Checking: ${Math.floor((100 * prepared) / recording.steps)}%`;
    const verdict = prepared < recording.steps ? checking : 'Every tick plays as it was recorded.';
    setText(this.#verdict, visibleDifference ? `First differs at tick ${whole(visibleDifference.tick)}.` : verdict);
    this.#listPlayers(world, followed);
  }

  #listPlayers(world: World, followed: PlayerId | undefined): void {
    const ids = world.players().slice(0, MOST_LISTED_PLAYERS);
    if (ids.length !== this.#buttons.size || !ids.every((id) => this.#buttons.has(id))) {
      this.#buttons = new Map(ids.map((id) => [id, el('button.action', { onclick: () => this.follow(id) })]));
      this.#players.replaceChildren(...this.#buttons.values());
    }
    for (const [id, button] of this.#buttons) {
      const { hp } = world.player(id) as Player;
      setText(button, `${id} · ${whole(Math.ceil(hp))} HP`);
      button.ariaPressed = `${id === followed}`;
    }
  }
}
