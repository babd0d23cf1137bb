import type { Player, PlayerId, World } from 'mobwright';
import { survivors } from 'mobwright/games';
import type { Playback } from 'mobwright/recording';
import type { Skin } from '../art/skins.js';
import { Bestiary } from '../ui/bestiary.js';
import { action, note, Stat, section, stats } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { download } from '../ui/files.js';
import { clock, whole } from '../ui/format.js';
import { keptList } from './kept-list.js';
import { filePicker, type OpenRecording } from './recording-file.js';

const MAX_LISTED_PLAYERS = 12;

/** Warnings that the playback is incomplete, or may differ from what was recorded. */
export function warningsOf({ recording, visibleDifference }: Playback): string[] {
  const { needs, complete, lastTick } = recording;
  const warnings: string[] = [];
  if (visibleDifference) warnings.push(`From tick ${whole(visibleDifference.tick)}, this is not what was recorded.`);
  const foreign = needs.systems.filter(({ name }) => !survivors.systems.some((own) => own.name === name));
  const named = [...needs.behaviors, ...needs.effects, ...foreign];
  const code = [...named.map(({ name }) => `“${name}”`), ...(needs.damageFormula ? ['damageFormula'] : [])];
  if (code.length > 0) warnings.push(`Built-in rules stand in for the game's own code: ${code.join(', ')}.`);
  if (!complete) warnings.push(`The recording is cut short after tick ${whole(lastTick)}.`);
  return warnings;
}

/** The replay's side panel: details of the file, its players and its enemy types. */
export class ReplayPanel {
  readonly element: HTMLElement;
  readonly #verdict = el('output.note', { ariaLabel: 'Verdict' });
  readonly #alive = new Stat('Enemies');
  readonly #players = el('div.players');
  readonly #bestiary = new Bestiary();
  #buttons = new Map<PlayerId, HTMLElement>();

  constructor(
    private readonly opened: OpenRecording,
    aiDebugSection: HTMLElement,
    private readonly follow: (player: PlayerId) => void,
  ) {
    const { id, file, playback } = opened;
    const { seconds, steps } = playback.recording;
    const [length, ticks] = [new Stat('Length'), new Stat('Steps')];
    length.set(clock(seconds + 1e-6));
    ticks.set(whole(steps));
    this.element = el(
      'div.page',
      {},
      section(
        'Recording',
        el('p.file-name', {}, file.name),
        stats(length, ticks, this.#alive),
        this.#verdict,
        el(
          'div.row',
          {},
          action('Save recording', () => download(file)),
          filePicker('Open another'),
        ),
      ),
      section('Players', this.#players, note('Pick one to follow. Drag the stage or click the map to look elsewhere.')),
      aiDebugSection,
      section('Types', this.#bestiary.element),
      keptList(id),
    );
  }

  listTypes(world: World, skins: readonly Skin[]): void {
    this.#bestiary.list(world.pack.types, skins);
  }

  update(followed: PlayerId | undefined): void {
    const { world, prepared, recording, visibleDifference } = this.opened.playback;
    const { type, count } = world.columns;
    this.#bestiary.count(type.subarray(0, count));
    this.#alive.set(whole(count));
    const checking = `Checking: ${Math.floor((100 * prepared) / recording.steps)}%`;
    const verdict = prepared < recording.steps ? checking : 'Every tick plays as it was recorded.';
    setText(this.#verdict, visibleDifference ? `First differs at tick ${whole(visibleDifference.tick)}.` : verdict);
    this.#listPlayers(world, followed);
  }

  #listPlayers(world: World, followed: PlayerId | undefined): void {
    const ids = world.players().slice(0, MAX_LISTED_PLAYERS);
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
