import type { ShockwaveColumns } from '../../index.js';
import type { List } from '../../wire/frame.js';
import type { Audience } from './audience.js';
import type { Body, Member } from './body.js';
import type { Herald, Views } from './views.js';

/** Follows the shots, or the shockwaves, which only compact clients see. They have no events, so it compares. */
export class ProjectileFeed implements Herald {
  readonly #list: List;
  readonly #views: Views;
  readonly #audience: Audience;

  constructor(list: List, views: Views, audience: Audience) {
    this.#list = list;
    this.#views = views;
    this.#audience = audience;
    views.heralds[list] = this;
  }

  sample({ count, id, type, x, y, radius }: ShockwaveColumns): void {
    const views = this.#views;
    const stamp = views.newStamp();
    for (let i = 0; i < count; i++) {
      const body = views.find(this.#list, id[i]) ?? views.add(this.#list, id[i], x[i], y[i], radius[i]);
      body.type = type[i];
      body.moveTo(x[i], y[i], radius[i]);
      views.table.stamp[body.slot] = stamp;
    }
    for (const body of views.all(this.#list)) if (views.table.stamp[body.slot] !== stamp) this.#remove(body);
  }

  clear(): void {
    for (const body of this.#views.all(this.#list)) this.#remove(body);
  }

  enter(member: Member, body: Body): void {
    member.stream?.add(this.#audience.entry(body));
  }

  exit(member: Member, body: Body): void {
    member.stream?.add(this.#audience.exit(body));
  }

  #remove(body: Body): void {
    for (const member of body.watchers) this.exit(member, body);
    this.#views.remove(body);
  }
}
