import { PALETTE } from '../art/color.js';
import { Meter } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { el, setText } from '../ui/dom.js';
import { Feed } from '../ui/feed.js';
import { whole } from '../ui/format.js';
import { type IconName, icon, portrait } from '../ui/icons.js';
import type { ConnectionState, Item, ZoneEvent } from './model.js';
import type { RemoteZone } from './remote-zone.js';
import { playerSkin } from './view.js';

const CONNECTION_TEXT: Record<ConnectionState, string> = {
  connecting: 'Connecting…',
  online: 'Online',
  silent: 'The server is not answering…',
  lost: 'Connection lost. Reconnecting…',
  dismissed: 'Disconnected',
};
const ITEM_ICONS: IconName[] = ['consumable', 'weapon', 'armor'];

export const itemIcon = ({ type }: Item): SVGElement => icon(ITEM_ICONS.find((name) => name === type) ?? 'etc');

/** The online scene's HUD: the character's health and XP, the connection status and the event feed. */
export class MeadowHud {
  readonly element: HTMLElement;
  readonly #health = new Meter('Health', PALETTE.lime);
  readonly #xp = el('output', { ariaLabel: 'Experience' });
  readonly #connectionStatus = el('p.connection', { role: 'status', ariaLabel: 'Connection' });
  readonly #feed = new Feed('News', 'feed', 6);
  readonly #dialog = new Dialog();

  constructor(
    private readonly remote: RemoteZone,
    zoneName: string,
  ) {
    const { id, name } = remote.self;
    const vitals = el(
      'div.vitals.card',
      {},
      el('span.badge', {}, portrait(playerSkin(id))),
      el(
        'div',
        {},
        el('p', {}, el('output.own-name', { ariaLabel: 'Your name' }, name), this.#xp),
        this.#health.element,
      ),
    );
    this.element = el(
      'div.layer',
      {},
      vitals,
      el('output.zone-name', { ariaLabel: 'Zone name' }, zoneName),
      this.#connectionStatus,
      this.#feed.element,
      this.#dialog.element,
    );
  }

  show(event: ZoneEvent): void {
    const feed = this.#feed;
    if (event.kind === 'died') {
      const text = event.killer ? `${event.killer} defeated ${event.victim.name}` : `${event.victim.name} died`;
      feed.post(event.victim.type === undefined ? PALETTE.rose : PALETTE.white, text);
    } else if (event.kind === 'loot') {
      for (const item of event.items) feed.post(PALETTE.gold, itemIcon(item), `${item.name} ×${item.quantity}`);
    } else if (event.kind === 'arrived' || event.kind === 'left') {
      feed.post(PALETTE.sky, `${event.actor.name} ${event.kind === 'left' ? 'left' : 'is here'}`);
    } else if (event.kind === 'refused') {
      feed.post(PALETTE.rose, event.message);
    }
  }

  update(): void {
    const { remote } = this;
    const { self, connection } = remote;
    this.#health.set(self.health, self.maxHealth);
    setText(this.#xp, `${whole(remote.xp)} XP`);
    setText(this.#connectionStatus, CONNECTION_TEXT[connection]);
    this.#connectionStatus.dataset.state = connection;
    const button = (text: string, onclick: () => void): Node => el('button.action.primary', { onclick }, text);
    if (connection === 'dismissed') {
      const why = el('p', {}, 'The server ended this connection, perhaps because the character joined from elsewhere.');
      this.#dialog.show(connection, 'Disconnected', () => [why, button('Join again', () => remote.rejoin())]);
    } else if (connection === 'online' && self.health <= 0) {
      this.#dialog.show('dead', 'You died', () => [button('Respawn', () => remote.respawn())]);
    } else {
      this.#dialog.hide();
    }
  }
}
