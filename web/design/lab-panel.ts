import { PALETTE } from '../art/color.js';
import { action, Meter, note } from '../ui/controls.js';
import { el, setText, setVariable } from '../ui/dom.js';
import { clock } from '../ui/format.js';
import { Background, Stopped } from '../worker/background.js';
import type { LabRequest, LabResult, LabRow } from './lab.js';

/** The most that one run may take. */
const PATIENCE_SECONDS = 60;
const VERDICTS = { clear: 'clear', possible: 'possible', unclear: 'may be noise', same: 'no change' };
const FIGURE = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const CHANGE = new Intl.NumberFormat('en', { style: 'percent', signDisplay: 'exceptZero' });

function tableOf(title: string, rows: readonly LabRow[], compared: boolean, withBars = false): HTMLElement {
  const most = Math.max(...rows.map(({ after = 0 }) => after));
  const rowOf = ({ label, unit, before, after, verdict }: LabRow): HTMLElement => {
    const cell = (value: number | undefined): HTMLElement =>
      el('td', {}, value === undefined ? 'never' : FIGURE.format(value) + unit);
    const change = before && after !== undefined && after !== before ? CHANGE.format(after / before - 1) : '';
    const outcome = el(`td.${verdict ?? 'plain'}`, {}, change, verdict && el('small', {}, ` ${VERDICTS[verdict]}`));
    const name = setVariable(el('th', { scope: 'row' }, label), 'share', withBars ? (after ?? 0) / (most || 1) : 0);
    return el('tr', {}, name, compared && cell(before), cell(after), compared && outcome);
  };
  const heads = [title, ...(compared ? ['Before', 'Now', 'Change'] : ['Mean'])].map((text) =>
    el('th', { scope: 'col' }, text),
  );
  return el(
    'table',
    { ariaLabel: title },
    el('thead', {}, el('tr', {}, ...heads)),
    el('tbody', {}, ...rows.map(rowOf)),
  );
}

/** Runs the lab, and shows what an edit did to the fight. */
export class LabPanel {
  readonly element: HTMLElement;
  readonly #worker: Background;
  readonly #progress = new Meter('Lab progress', PALETTE.lime);
  readonly #status = el('p.note', { role: 'status', ariaLabel: 'Lab status' });
  readonly #tables = el('div.tables');
  readonly #stop = action('Stop', () => this.#worker.stop());
  readonly #pin = action('Compare with this from now on', () => this.#pinResult());
  /** The request whose results are shown or awaited. */
  #request: LabRequest | undefined;
  /** The source to compare with, in place of the pack as it was opened. */
  #pinned: string | undefined;

  constructor(signal: AbortSignal) {
    this.#worker = new Background(PATIENCE_SECONDS, signal);
    this.#worker.onProgress = (share) => this.#progress.set(100 * share, 100);
    const bar = el('div.row', {}, this.#status, this.#progress.element, this.#stop, this.#pin);
    this.element = el('div.lab', {}, bar, this.#tables);
    this.#showState('Run the lab: a bot fights this enemy on many seeds, both as you opened it and as it is now.');
  }

  async run(asked: LabRequest): Promise<void> {
    const request = { ...asked, baseline: this.#pinned ?? asked.baseline };
    if (this.#worker.busyMs > 0) this.#worker.stop();
    this.#request = request;
    this.#progress.set(0, 100);
    this.#tables.replaceChildren();
    this.#showState('Playing…', true);
    try {
      this.#showResult(await this.#worker.call('lab', request), request);
    } catch (error) {
      if (request === this.#request)
        this.#showState(error instanceof Stopped ? 'Stopped.' : `${(error as Error).message}.`);
    }
  }

  /** Dims the results while they are of another pack or fight than the one on the stage. */
  compareWith({ source, setup }: Omit<LabRequest, 'baseline'>): void {
    const isSame = source === this.#request?.source && JSON.stringify(setup) === JSON.stringify(this.#request.setup);
    this.#tables.classList.toggle('stale', !isSame);
  }

  #showResult({ runs, seconds, compared, rows, taken, dealt }: LabResult, { source, setup }: LabRequest): void {
    this.#tables.replaceChildren(
      tableOf('The fight', rows, compared),
      taken.length > 0 ? tableOf('Damage by skill', taken, compared, true) : note('Nothing hurt the player.'),
      // With one entry, it is only the player's swing.
      ...(dealt.length > 1 ? [tableOf('The player’s damage', dealt, compared, true)] : []),
    );
    const played = `Means of ${runs} runs of ${clock(seconds)}, by the ${setup.bot} bot.`;
    const before = this.#pinned === undefined ? 'the pack as you opened it' : 'the pack of an earlier run';
    this.#showState(
      compared ? `${played} Before is ${before}.` : `${played} Edit this enemy and run it again, to compare.`,
    );
    this.#pin.hidden = !compared;
    // An enemy that is new has no earlier self but this one.
    if (!compared) this.#pinned = source;
  }

  #pinResult(): void {
    this.#pinned = this.#request?.source;
    this.#showState('Later runs will be compared with this one.');
  }

  #showState(status: string, running = false): void {
    setText(this.#status, status);
    this.#stop.hidden = this.#progress.element.hidden = !running;
    this.#pin.hidden = true;
    if (running) this.#tables.classList.remove('stale');
  }
}
