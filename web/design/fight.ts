import { MoveInput } from '../local/move-input.js';
import { TimeControls } from '../local/time-controls.js';
import type { SceneHost } from '../scene.js';
import { el, onGameKey } from '../ui/dom.js';
import { complain } from '../ui/notices.js';
import { onTap } from '../ui/pointer.js';
import { Background, Stopped } from '../worker/background.js';
import type { Controls, Frame, Loaded } from './bench.js';
import { BenchView } from './bench-view.js';
import type { DuelSetup } from './duel.js';
import { FightBar } from './fight-bar.js';
import { Timeline } from './timeline.js';

const PATIENCE_SECONDS = 20;
/** A worker that has been this long over one answer is replaced, rather than waited for, when the pack changes. */
const STUCK_MS = 3000;
const TIMELINE_MS = 80;
/** The most game time that is made up for after a slow answer. */
const MOST_OWED_SECONDS = 2;
const HIT_SHARE = 0.1;

/** The workbench's stage and timeline, and the worker whose world they show. */
export class Fight {
  readonly timeline = new Timeline();
  readonly bar: FightBar;
  /** The pack and the setup that are running. */
  running: { source: string; setup: DuelSetup } | undefined;
  onLoaded?: () => void;
  readonly #worker: Background;
  readonly #timeControls: TimeControls;
  readonly #moveInput: MoveInput;
  readonly #halted = el('div.dialog.invitation', { role: 'status', ariaLabel: 'Stopped', hidden: true });
  /** The latest valid pack, whether or not it runs. */
  #source: string | undefined;
  /** Missing while there is no world to ask for frames. */
  #view: BenchView | undefined;
  #answer: Frame | undefined;
  #asking = false;
  #loads = 0;
  /** True from a restart until it is shown. The load that shows it may be a later one, which has overtaken it. */
  #restarted = false;
  #orders: Partial<Controls> = {};
  #owedSeconds = 0;
  #undrawnSeconds = 0;
  #timelineAt = 0;
  /** All that a paused picture depends on. */
  #stillKey = '';

  constructor(private readonly host: SceneHost) {
    const { stage, hud, settings, signal } = host;
    const reload = (restart: boolean): void => {
      if (this.#source === undefined) return;
      this.load(this.#source, restart).catch(
        (error: Error) => error instanceof Stopped || complain(`${error.message}.`),
      );
    };
    this.#worker = new Background(PATIENCE_SECONDS, signal);
    this.bar = new FightBar(settings, { change: () => reload(false), hit: () => this.#order({ hit: HIT_SHARE }) });
    this.#timeControls = new TimeControls(
      { step: () => this.#order({ steps: 1 }), restart: () => reload(true) },
      signal,
    );
    this.#timeControls.setPaused(settings.has('paused'));
    this.#moveInput = new MoveInput(stage.canvas, signal, () => this.bar.setOpponent('you'));
    onTap(stage.canvas, signal, (at) => this.#order({ follow: this.#view?.enemyAt(stage.camera.toWorld(at)) }));
    onGameKey(signal, ({ code }) => {
      if (/^Digit[1-9]$/.test(code)) this.#order({ cast: Number(code.at(-1)) - 1 });
    });
    hud.append(this.#halted, this.bar.element, this.bar.hint, this.#moveInput.element, this.#timeControls.element);
  }

  /** Gives the fight a pack, as JSON. Unless `restart` is set, the fight goes on if it can. */
  async load(source: string, restart = false): Promise<Loaded> {
    const load = ++this.#loads;
    this.#source = source;
    if (this.#worker.busyMs > STUCK_MS) this.#worker.stop();
    const wasHalted = !this.#halted.hidden;
    [this.#view, this.#answer] = [undefined, undefined];
    try {
      const loaded = await this.#worker.call('load', {
        source,
        wanted: this.bar.wanted,
        restart: restart || wasHalted,
      });
      this.bar.show(loaded);
      this.#restarted ||= loaded.restarted;
      const first = await this.#worker.call('frame', this.#controls(0));
      if (load !== this.#loads) throw new Stopped();
      this.#view = new BenchView(this.host.stage, { ...loaded, restarted: this.#restarted }, first);
      this.#restarted = false;
      this.#answer = first;
      this.#halted.hidden = true;
      this.running = { source, setup: loaded.setup };
      this.onLoaded?.();
      return loaded;
    } catch (error) {
      if (load === this.#loads) this.#halt(error as Error);
      throw error;
    }
  }

  frame(seconds: number): void {
    const { paused, speed } = this.#timeControls;
    const { canvas, camera } = this.host.stage;
    this.#undrawnSeconds += seconds * speed;
    this.#owedSeconds = paused ? 0 : Math.min(MOST_OWED_SECONDS, this.#owedSeconds + seconds * speed);
    if (!this.#view) return;
    if (this.#answer) this.#draw(this.#view, this.#answer);
    const stillKey = paused ? `${[canvas.width, canvas.height, camera.zoom, this.timeline.element.clientWidth]}` : '';
    if (this.#asking || (paused && stillKey === this.#stillKey)) return;
    this.#stillKey = stillKey;
    void this.#ask();
  }

  #order(orders: Partial<Controls>): void {
    const sum = (name: 'hit' | 'steps'): number => (this.#orders[name] ?? 0) + (orders[name] ?? 0);
    this.#orders = { ...this.#orders, ...orders, hit: sum('hit'), steps: sum('steps') };
    this.#stillKey = '';
  }

  #controls(seconds: number): Controls {
    return { seconds, opponent: this.bar.opponent, direction: this.#moveInput.direction };
  }

  async #ask(): Promise<void> {
    const [load, controls] = [this.#loads, { ...this.#controls(this.#owedSeconds), ...this.#orders }];
    [this.#asking, this.#owedSeconds, this.#orders] = [true, 0, {}];
    try {
      const answer = await this.#worker.call('frame', controls);
      if (load === this.#loads) this.#answer = answer;
    } catch (error) {
      if (load === this.#loads) this.#halt(error as Error);
    }
    this.#asking = false;
  }

  #draw(view: BenchView, frame: Frame): void {
    const { paused } = this.#timeControls;
    view.draw(frame, paused ? 0 : this.#undrawnSeconds);
    [this.#answer, this.#undrawnSeconds] = [undefined, 0];
    if (!paused && performance.now() < this.#timelineAt) return;
    this.#timelineAt = performance.now() + TIMELINE_MS;
    const { subject } = view;
    const kind = subject && view.describe(subject.type);
    if (kind) this.timeline.introduce(kind.name, kind.skin);
    this.timeline.show(frame.story, subject);
  }

  #halt(error: Error): void {
    if (error instanceof Stopped) return;
    this.#view = this.running = undefined;
    const words = `${error.message}. Edit the pack, and the fight starts again.`;
    this.#halted.replaceChildren(el('h2', {}, 'Stopped'), el('p', {}, words));
    this.#halted.hidden = false;
  }
}
