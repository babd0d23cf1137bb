import { OVERLAY_KEY } from '../draw/debug-overlay.js';
import { Bestiary } from '../ui/bestiary.js';
import { colorKey, note, section, toggle } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { whole } from '../ui/format.js';
import { portrait } from '../ui/icons.js';
import { readHash } from '../url-hash.js';
import type { Zone } from '../zone.js';
import { itemIcon } from './hud.js';
import type { Item } from './model.js';
import type { RemoteZone } from './remote-zone.js';
import { playerSkin } from './view.js';

/** The inventory, and who and what is in the zone. */
export class MeadowPanel {
  readonly element: HTMLElement;
  readonly #items = el('ul.items');
  readonly #players = el('ul.bestiary');
  readonly #bestiary = new Bestiary();
  #typeIndex = new Map<string | undefined, number>();
  #itemsShown: Item[] | undefined;
  #playersShown = '';

  constructor(zoneNames: readonly string[], ownId: number, pilots: HTMLElement, setOverlay: (on: boolean) => void) {
    const { settings } = readHash();
    settings.set('besides', `${ownId}`);
    const another = el(
      'a.action',
      { href: `#meadow?${settings}`, target: '_blank', rel: 'noopener' },
      'Open a second player',
    );
    const zones = zoneNames.map((name) =>
      el('a.action', { href: `#meadow?${new URLSearchParams({ zone: name })}` }, name),
    );
    this.element = el(
      'div.page',
      {},
      section('Pilot', pilots, note('The server decides every move, hit and drop. This page only asks.')),
      zones.length > 1 && section('Zones', el('div.row', {}, ...zones)),
      section('Players', this.#players, el('div.row', {}, another)),
      section('Inventory', this.#items),
      section('Monsters', this.#bestiary.element),
      section('Minds', toggle('Draw what they think', false, setOverlay), colorKey(OVERLAY_KEY)),
    );
  }

  listTypes(zone: Zone): void {
    const kinds = [...zone.kinds.values()];
    this.#typeIndex = new Map([...zone.kinds.keys()].map((id, at) => [id, at]));
    this.#bestiary.list(
      kinds,
      kinds.map(({ skin }) => skin),
    );
  }

  update({ actors, inventory }: RemoteZone): void {
    const all = [...actors.values()];
    this.#bestiary.count(all.flatMap(({ type }) => this.#typeIndex.get(type) ?? []));
    const players = all.filter(({ type }) => type === undefined);
    const ids = players.map(({ id }) => id).join();
    if (ids !== this.#playersShown) {
      this.#playersShown = ids;
      this.#players.replaceChildren(
        ...players.map(({ id, name }) => el('li', {}, portrait(playerSkin(id)), el('span', {}, name))),
      );
    }
    if (inventory === this.#itemsShown) return;
    this.#itemsShown = inventory;
    const rows = inventory.map((item) =>
      el('li', {}, itemIcon(item), el('span', {}, item.name), el('b', {}, `×${whole(item.quantity)}`)),
    );
    this.#items.replaceChildren(...(rows.length > 0 ? rows : [el('li.note', {}, 'Empty. Monsters drop loot.')]));
  }
}
