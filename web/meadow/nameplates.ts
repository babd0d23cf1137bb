import { PALETTE } from '../art/color.js';
import type { Camera } from '../draw/camera.js';
import { distance } from '../geometry.js';
import { Meter } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import type { Zone } from '../zone.js';
import type { Actor } from './model.js';
import type { RemoteZone } from './remote-zone.js';

const MAX_PLATES = 40;

/** A name and a health bar for each actor in view: under a player, and over an enemy as a button that attacks it. */
export class Nameplates {
  readonly element = el('div.layer', { role: 'group', ariaLabel: 'In view' });
  readonly #plates = new Map<Actor, { element: HTMLElement; health: Meter }>();

  constructor(
    private readonly attack: (id: number) => void,
    private readonly zone: Zone,
  ) {}

  /** `heightOf` is in world units. */
  update({ actors, self }: RemoteZone, camera: Camera, heightOf: (actor: Actor) => number): void {
    const inView = [...actors.values()].filter((actor) => camera.isVisible(actor.x, actor.y, heightOf(actor)));
    // In a horde, only players and wounded enemies get a nameplate.
    const horde = this.zone.setting === 'arena';
    const named = inView.filter(({ type, health, maxHealth }) => !horde || type === undefined || health < maxHealth);
    const shown = new Set(named.sort((a, b) => distance(self, a) - distance(self, b)).slice(0, MAX_PLATES));
    for (const [actor, { element }] of this.#plates) {
      if (shown.has(actor)) continue;
      element.remove();
      this.#plates.delete(actor);
    }
    for (const actor of shown) {
      const { element, health } = this.#plates.get(actor) ?? this.#create(actor, actor === self);
      const { x, y } = camera.toScreen({ x: actor.x, y: actor.y - (actor.type === undefined ? 0 : heightOf(actor)) });
      element.style.translate = `${x.toFixed(1)}px ${y.toFixed(1)}px`;
      health.set(actor.health, actor.maxHealth);
    }
  }

  #create(actor: Actor, own: boolean): { element: HTMLElement; health: Meter } {
    const { id, name, type, level } = actor;
    const health = new Meter(`Health of ${name}`, type !== undefined ? PALETTE.rose : own ? PALETTE.lime : PALETTE.sky);
    const element =
      type === undefined
        ? el(own ? 'div.plate.player.own' : 'div.plate.player', {}, el('span', {}, name), health.element)
        : el(
            'button.plate',
            { ariaLabel: `Attack ${name}`, onclick: () => this.attack(id) },
            el('span', {}, el('small', {}, `${level}`), name),
            health.element,
          );
    this.element.append(element);
    this.#plates.set(actor, { element, health });
    return { element, health };
  }
}
