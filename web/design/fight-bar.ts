import { action, Choice, toggle } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { controlsHint, wasdKeys } from '../ui/pilot-switch.js';
import { writeSetting } from '../url-hash.js';
import type { Loaded } from './bench.js';
import type { DuelSetup } from './duel.js';
import type { Opponent } from './player-control.js';

const OPPONENTS = [
  ['dummy', 'Dummy'],
  ['bot', 'Bot'],
  ['you', 'You'],
] as const;
const LONGEST_OPTION = 40;
const BOTS = [
  ['kite', 'keeps away'],
  ['farm', 'stands firm'],
] as const;

/** Chooses who fights whom. The choices are written to the address, so that a reload or a link keeps them. */
export class FightBar {
  readonly element: HTMLElement;
  readonly hint = controlsHint([...wasdKeys(), 'or drag'], 'Drag', ' to move. You attack whoever is nearest');
  readonly wanted: Partial<DuelSetup>;
  opponent: Opponent = 'bot';
  readonly #enemy = el('select', { ariaLabel: 'Enemy' });
  readonly #bot = el('select', { ariaLabel: 'The bot' }, ...BOTS.map(([value, text]) => el('option', { value }, text)));
  readonly #opponents = new Choice<Opponent>('Against', OPPONENTS, (opponent) => this.setOpponent(opponent));
  readonly #company: HTMLElement;

  constructor(settings: URLSearchParams, actions: { change(): void; hit(): void }) {
    const choose = <Name extends keyof DuelSetup>(name: Name, value: DuelSetup[Name]): void => {
      this.wanted[name] = value;
      writeSetting(name, `${value}`);
      actions.change();
    };
    this.wanted = {
      enemy: settings.get('enemy') ?? undefined,
      company: settings.has('company') ? settings.get('company') !== 'false' : undefined,
      bot: BOTS.find(([name]) => name === settings.get('bot'))?.[0],
    };
    this.#enemy.onchange = () => choose('enemy', this.#enemy.value);
    this.#bot.onchange = () => choose('bot', BOTS[this.#bot.selectedIndex][0]);
    this.#company = toggle('Whole pack', true, (on) => choose('company', on));
    this.#company.title = 'With the pack’s own spawns, waves and walls';
    this.#company.hidden = !this.wanted.company;
    const hit = Object.assign(action('Hit it', actions.hit), { title: 'Takes a tenth of its health' });
    this.element = el(
      'div.fight-bar',
      {},
      el('div.card', {}, this.#enemy, el('span', {}, 'against'), this.#opponents.element),
      el('div.card', {}, this.#bot),
      el('div.card', {}, this.#company, hit),
    );
    this.#showOpponent(OPPONENTS.find(([name]) => name === settings.get('against'))?.[0] ?? 'bot');
  }

  setOpponent(opponent: Opponent): void {
    if (opponent === this.opponent) return;
    writeSetting('against', opponent);
    this.#showOpponent(opponent);
  }

  show({ pack, setup, hasCompany }: Loaded): void {
    this.#enemy.replaceChildren(
      ...pack.types.map(({ id, name }) => el('option', { value: id }, name.slice(0, LONGEST_OPTION))),
    );
    this.#enemy.value = setup.enemy;
    this.#bot.value = setup.bot;
    this.#company.hidden = !hasCompany;
    (this.#company.lastChild as HTMLInputElement).checked = setup.company;
  }

  #showOpponent(opponent: Opponent): void {
    this.opponent = opponent;
    this.#opponents.show(opponent);
    (this.#bot.parentElement as HTMLElement).hidden = opponent !== 'bot';
    this.hint.hidden = opponent !== 'you';
  }
}
