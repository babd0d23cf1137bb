import type { Enemy } from 'mobwright';
import { css, PALETTE } from '../art/color.js';
import type { Skin } from '../art/skins.js';
import { colorKey } from '../ui/controls.js';
import { el, setText, setVariable } from '../ui/dom.js';
import { clock, whole } from '../ui/format.js';
import { portrait } from '../ui/icons.js';
import { type Lane, PAST_SECONDS, type Story } from './journal.js';
import type { Mood } from './lanes.js';

const AHEAD_SECONDS = 5;
const GRID_SECONDS = 5;
const MOODS: Record<Mood, { label: string; color: number; thickness: number }> = {
  cooling: { label: 'Cooling down', color: 0x565d94, thickness: 3 },
  held: { label: 'Ready, but waiting', color: PALETTE.gold, thickness: 3 },
  casting: { label: 'Casting', color: PALETTE.rose, thickness: 12 },
  active: { label: 'Status', color: PALETTE.violet, thickness: 12 },
};

type Pen = CanvasRenderingContext2D;
/** Paints a track. `xOf` turns a world time into CSS pixels. */
type Paint = (pen: Pen, xOf: (time: number) => number, height: number) => void;

/** A name, a track of time, and a few words. */
class Row {
  readonly name = el('b');
  readonly words = el('output', { ariaLive: 'off' });
  readonly #track = el('canvas', { ariaHidden: 'true' });
  readonly element = el('li', {}, this.name, this.#track, this.words);

  paint(now: number, paint: Paint): void {
    const track = this.#track;
    const { clientWidth: width, clientHeight: height } = track;
    // Setting the size also clears it.
    [track.width, track.height] = [width * devicePixelRatio, height * devicePixelRatio];
    const pen = track.getContext('2d') as Pen;
    // Until the track is full, the present moves along it.
    const start = Math.max(0, now - PAST_SECONDS);
    const xOf = (time: number): number => ((time - start) / (PAST_SECONDS + AHEAD_SECONDS)) * width;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.fillStyle = '#ffffff0e';
    for (let line = 0; line * GRID_SECONDS <= PAST_SECONDS + AHEAD_SECONDS; line++) {
      pen.fillRect(xOf((Math.ceil(start / GRID_SECONDS) + line) * GRID_SECONDS), 0, 1, height);
    }
    pen.save();
    paint(pen, xOf, height);
    pen.restore();
    pen.fillStyle = '#ffffff70';
    pen.fillRect(xOf(now), 0, 1, height);
  }
}

const paintLane =
  ({ spans, marks, mood, seconds }: Lane, now: number): Paint =>
  (pen, xOf, height) => {
    const bar = (from: number, to: number, { color, thickness }: (typeof MOODS)[Mood]): void => {
      pen.fillStyle = css(color);
      pen.fillRect(xOf(from), (height - thickness) / 2, Math.max(1, xOf(to) - xOf(from)), thickness);
    };
    for (const span of spans) bar(span.from, span.to, MOODS[span.mood]);
    for (const { at, kind } of marks) {
      pen.fillStyle = css(kind === 'fired' ? PALETTE.lime : PALETTE.sky);
      pen.fillRect(xOf(at) - 1.5, height / 2 - 9, 3, 18);
    }
    pen.globalAlpha = 0.4;
    if (mood && seconds) bar(now, now + Math.min(seconds, PAST_SECONDS + AHEAD_SECONDS), MOODS[mood]);
  };

const paintHealth =
  ({ health, milestones }: Story, enemyColor: number): Paint =>
  (pen, xOf, height) => {
    const top = 14;
    for (const [who, color] of [
      ['player', PALETTE.lime],
      ['enemy', enemyColor],
    ] as const) {
      pen.beginPath();
      for (const sample of health) pen.lineTo(xOf(sample.at), top + (1 - sample[who]) * (height - top - 2));
      [pen.strokeStyle, pen.lineWidth] = [css(color), who === 'enemy' ? 2 : 1];
      pen.stroke();
    }
    [pen.fillStyle, pen.font] = ['#c8cdf0', '10px sans-serif'];
    let free = 0;
    for (const { at, text } of milestones) {
      pen.fillRect(xOf(at), 0, 1, height);
      if (xOf(at) < free) continue;
      pen.fillText(text, xOf(at) + 4, 9);
      free = xOf(at) + pen.measureText(text).width + 8;
    }
  };

/** The enemy's last seconds: its health, each skill and status, and why each skill is waiting now. */
export class Timeline {
  readonly element: HTMLElement;
  readonly #portrait = el('span');
  readonly #name = el('b');
  readonly #summary = el('output', { ariaLabel: 'Summary', ariaLive: 'off' });
  readonly #clock = el('output.clock', { ariaLabel: 'Fight time', ariaLive: 'off' });
  readonly #health = new Row();
  readonly #list = el('ul.lanes', { ariaLabel: 'Skills and statuses' });
  #rows = new Map<string, Row>();
  #skin: Skin | undefined;

  constructor() {
    const moods = Object.values(MOODS).map(({ label, color }) => [label, color]);
    const key = colorKey({ ...Object.fromEntries(moods), Fired: PALETTE.lime, Interrupted: PALETTE.sky });
    const heading = el('div.subject', {}, this.#portrait, el('p', {}, this.#name, ' ', this.#summary), this.#clock);
    this.element = el('div.fight', {}, heading, this.#list, key);
    this.#health.element.classList.add('health');
    this.#health.words.ariaLabel = 'Enemy health';
    setText(this.#health.name, 'health');
    this.#list.append(this.#health.element);
  }

  introduce(name: string, skin: Skin): void {
    setText(this.#name, name);
    if (skin !== this.#skin) this.#portrait.replaceChildren(portrait(skin));
    this.#skin = skin;
  }

  show(story: Story, enemy: Enemy | undefined): void {
    const { time, lanes } = story;
    setText(this.#summary, story.summary);
    setText(this.#clock, clock(time));
    setText(this.#health.words, enemy ? `${whole(Math.ceil(enemy.hp))} / ${whole(enemy.maxHp)}` : '');
    if (lanes.length !== this.#rows.size || !lanes.every(({ key }) => this.#rows.has(key))) {
      this.#rows = new Map(lanes.map(({ key }) => [key, this.#rows.get(key) ?? new Row()]));
      this.#list.replaceChildren(...[this.#health, ...this.#rows.values()].map(({ element }) => element));
    }
    const rows = lanes.map((lane) => ({ lane, row: this.#rows.get(lane.key) as Row }));
    for (const { lane, row } of rows) {
      const name = lane.kind.startsWith('player') ? `player: ${lane.name}` : lane.name;
      setText(row.name, name);
      setText(row.words, lane.why);
      row.words.ariaLabel = row.name.title = name;
      row.words.title = lane.why;
      setVariable(row.words, 'tone', lane.mood && lane.mood !== 'cooling' ? css(MOODS[lane.mood].color) : '');
    }
    this.#health.paint(time, paintHealth(story, this.#skin?.color ?? PALETTE.rose));
    for (const { lane, row } of rows) row.paint(time, paintLane(lane, time));
  }
}
