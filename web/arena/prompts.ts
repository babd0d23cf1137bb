import { survivors, type UpgradeId } from 'mobwright/games';
import { Stat, stats } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { el, onGameKey } from '../ui/dom.js';
import { clock, whole } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import type { Run } from './run.js';

const { isWeapon, upgrades } = survivors;

function card(run: Run, id: UpgradeId, index: number): HTMLElement {
  const { name, first, later = first } = upgrades[id];
  const rank = run.progress.ranks[id];
  return el(
    isWeapon(id) ? 'button.upgrade.weapon' : 'button.upgrade',
    { onclick: () => run.choose(id) },
    icon(id),
    el('small', {}, rank > 0 && id !== 'repair' ? `Rank ${rank + 1}` : isWeapon(id) ? 'New weapon' : 'Upgrade'),
    el('b', {}, name),
    el('span', {}, rank === 0 ? first : later),
    el('kbd', {}, `${index + 1}`),
  );
}

function summary(run: Run): HTMLElement {
  const totals = { survived: clock(run.world.time), level: `${run.progress.level}`, kills: whole(run.progress.kills) };
  return stats(
    ...Object.entries(totals).map(([label, text]) => {
      const stat = new Stat(label);
      stat.set(text);
      return stat;
    }),
  );
}

/** The dialogs for which a run pauses: choosing an upgrade, death and victory. */
export class Prompts {
  readonly #dialog = new Dialog();
  readonly element = this.#dialog.element;
  #run: Run | undefined;

  constructor(
    private readonly restart: () => void,
    signal: AbortSignal,
  ) {
    onGameKey(signal, ({ code }) => {
      const choice = this.#run?.offer?.[Number(code.replace(/^(Digit|Numpad)/, '')) - 1];
      if (choice) this.#run?.choose(choice);
    });
  }

  update(run: Run): void {
    this.#run = run;
    const { outcome, offer } = run;
    if (outcome) {
      this.#dialog.show(outcome, outcome === 'won' ? 'Victory' : 'Overrun', () => [
        summary(run),
        el(
          'div.row',
          {},
          el('button.action.primary', { onclick: this.restart }, 'Play again'),
          outcome === 'won' && el('button.action', { onclick: () => run.flyOn() }, 'Fly on'),
        ),
      ]);
    } else if (offer) {
      const cards = (): Node[] => [el('div.upgrades', {}, ...offer.map((id, index) => card(run, id, index)))];
      this.#dialog.show(offer, `Level ${run.progress.level}`, cards);
    } else {
      this.#dialog.hide();
    }
  }
}
