import { PALETTE } from '../art/color.js';
import { Meter } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { el, setText } from '../ui/dom.js';
import { Feed } from '../ui/feed.js';
import { whole } from '../ui/format.js';
import { type IconName, icon, portrait } from '../ui/icons.js';
import type { Mirror } from './mirror.js';
import type { Item, Link, News } from './model.js';
import { playerLook } from './view.js';

const LINK_TEXT: Record<Link, string> = {
  connecting: 'Connecting…',
  online: 'Online',
  lost: 'Connection lost. Reconnecting…',
  dismissed: 'Disconnected',
};
const ITEM_ICONS: IconName[] = ['consumable', 'weapon', 'armor'];

export const itemIcon = ({ type }: Item): SVGElement => icon(ITEM_ICONS.find((name) => name === type) ?? 'etc');

/** The character, the connection and the news, over the stage. */
export class MeadowHud {
  readonly element: HTMLElement;
  readonly #health = new Meter('Health', PALETTE.lime);
  readonly #xp = el('output', { ariaLabel: 'Experience' });
  readonly #link = el('p.link', { role: 'status', ariaLabel: 'Connection' });
  readonly #feed = new Feed('News', 'feed', 6);
  readonly #dialog = new Dialog();

  constructor(
    private readonly mirror: Mirror,
    zoneName: string,
  ) {
    const { id, name } = mirror.self;
    const vitals = el(
      'div.vitals.card',
      {},
      el('span.badge', {}, portrait(playerLook(id))),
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
      this.#link,
      this.#feed.element,
      this.#dialog.element,
    );
  }

  show(news: News): void {
    const feed = this.#feed;
    if (news.kind === 'died') {
      const text = news.killer ? `${news.killer} defeated ${news.victim.name}` : `${news.victim.name} died`;
      feed.post(news.victim.type === undefined ? PALETTE.rose : PALETTE.white, text);
    } else if (news.kind === 'loot') {
      for (const item of news.items) feed.post(PALETTE.gold, itemIcon(item), `${item.name} ×${item.quantity}`);
    } else if (news.kind === 'arrived' || news.kind === 'left') {
      feed.post(PALETTE.sky, `${news.actor.name} ${news.kind === 'left' ? 'left' : 'is here'}`);
    } else if (news.kind === 'refused') {
      feed.post(PALETTE.rose, news.message);
    }
  }

  update(): void {
    const { mirror } = this;
    const { self, link } = mirror;
    this.#health.set(self.health, self.maxHealth);
    setText(this.#xp, `${whole(mirror.xp)} XP`);
    setText(this.#link, LINK_TEXT[link]);
    this.#link.dataset.link = link;
    const button = (text: string, onclick: () => void): Node => el('button.action.primary', { onclick }, text);
    if (link === 'dismissed') {
      const why = el('p', {}, 'The server ended this connection, perhaps because the character joined from elsewhere.');
      this.#dialog.show(link, 'Disconnected', () => [why, button('Join again', () => mirror.rejoin())]);
    } else if (link === 'online' && self.health <= 0) {
      this.#dialog.show('dead', 'You died', () => [button('Respawn', () => mirror.respawn())]);
    } else {
      this.#dialog.hide();
    }
  }
}
