import type { Enemy, Point, World } from 'mobwright';
import { angleTo, distance, pointAt, TAU } from '../../geometry.js';
import type { ArenaEvent } from './events.js';
import { PLAYER, type Ship } from './ship.js';
import { type Ranks, WEAPON_IDS, type WeaponId } from './upgrades.js';

export interface Bolt extends Point {
  angle: number;
  seconds: number;
  /** The enemies that it has already hit, and how many it may hit in all. */
  hitIds: number[];
  pierce: number;
}

export interface Shell {
  from: Point;
  to: Point;
  radius: number;
  /** How much of its flight is done, from 0 to 1. */
  progress: number;
}

export const BOLT_SPEED = 190;
export const BLADE_RADIUS = 3;
const SHELL_SECONDS = 0.7;
const SIGHT = 75;
const CRITICAL_CHANCE = 0.08;
/** Seconds between volleys, before upgrades. Blades cut in every step. */
const RELOAD: Record<WeaponId, number> = { bolt: 0.55, blades: 0, arc: 1.6, nova: 3, lance: 2.4, mortar: 2.3 };

/** The ship's weapons. Each finds its targets with a world query, and hurts them with `damage` or `applyStatus`. */
export class Weapons {
  bolts: Bolt[] = [];
  shells: Shell[] = [];
  #bladeAngle = 0;
  readonly #reload: Record<WeaponId, number> = { bolt: 0, blades: 0, arc: 0, nova: 0, lance: 0, mortar: 0 };

  constructor(
    private readonly world: World,
    private readonly ship: Ship,
    private readonly ranks: Ranks,
    private readonly random: () => number,
    private readonly emit: (event: ArenaEvent) => void,
  ) {}

  get #reach(): number {
    return 1 + 0.12 * this.ranks.reach;
  }

  /** Where the blades are, round a ship at `centre`. */
  blades(centre: Point): (Point & { angle: number })[] {
    const count = this.ranks.blades > 0 ? this.ranks.blades + 2 : 0;
    return Array.from({ length: count }, (_, index) => {
      const angle = this.#bladeAngle + (index * TAU) / count;
      return { ...pointAt(centre, angle, 15 * this.#reach), angle };
    });
  }

  step(dt: number): void {
    const pace = 1 + 0.12 * this.ranks.haste;
    this.#bladeAngle += dt * 3.6 * pace;
    for (const id of WEAPON_IDS) {
      if (this.ranks[id] === 0) continue;
      this.#reload[id] -= dt * pace;
      if (this.#reload[id] <= 0) this.#reload[id] = this.#volleys[id](this.ranks[id]) ? RELOAD[id] : 0.1;
    }
    this.bolts = this.bolts.filter((bolt) => this.#moveBolt(bolt, dt));
    this.shells = this.shells.filter((shell) => this.#moveShell(shell, dt));
  }

  /** Fires each weapon once. A function returns false if it found nothing to fire at. */
  readonly #volleys: Record<WeaponId, (rank: number) => boolean> = {
    bolt: (rank) => {
      const { x, y } = this.ship;
      const taken: number[] = [];
      let target: Enemy | undefined;
      for (let index = 0; index < rank; index++) {
        // Aim two bolts at each target, so that a volley kills enemies rather than wounding many.
        if (index % 2 === 0) target = this.#nearest(this.ship, SIGHT, taken) ?? target;
        if (!target) return false;
        taken.push(target.id);
        const angle = angleTo(this.ship, target) + (this.random() - 0.5) * 0.12;
        this.bolts.push({ x, y, angle, seconds: 0.55, hitIds: [], pierce: 1 + Math.floor(rank / 3) });
      }
      return true;
    },
    blades: (rank) => {
      for (const { x, y } of this.blades(this.ship)) {
        for (const id of this.world.inCircle(x, y, BLADE_RADIUS * this.#reach)) {
          this.#hit(id, 'blades', 1.1 + 0.4 * rank, 3, 0.3);
        }
      }
      return true;
    },
    arc: (rank) => {
      const path: Point[] = [{ x: this.ship.x, y: this.ship.y }];
      const hitIds: number[] = [];
      for (let leap = 0; leap < 2 + 2 * rank; leap++) {
        const enemy = this.#nearest(path[leap], leap === 0 ? 55 : 30 * this.#reach, hitIds);
        if (!enemy) break;
        path.push({ x: enemy.x, y: enemy.y });
        hitIds.push(enemy.id);
        this.#hit(enemy.id, 'arc', 1.5 + 0.5 * rank, 0);
        if (!this.#isBoss(enemy)) this.world.applyStatus(enemy.id, { kind: 'stun', seconds: 0.35 });
      }
      if (hitIds.length > 0) this.emit({ kind: 'arc', path });
      return hitIds.length > 0;
    },
    nova: (rank) => {
      const { x, y } = this.ship;
      const radius = (26 + 3 * rank) * this.#reach;
      const caught = this.world.inCircle(x, y, radius);
      for (const id of caught) {
        this.#hit(id, 'nova', 1.2 + 0.6 * rank, 8);
        this.world.applyStatus(id, { kind: 'slow', factor: 0.65 - 0.04 * rank, seconds: 1.8 });
      }
      if (caught.length > 0) this.emit({ kind: 'nova', x, y, radius });
      return caught.length > 0;
    },
    lance: (rank) => {
      const [toughest] = this.#inSight().sort((a, b) => b.hp - a.hp);
      if (!toughest) return false;
      const from = { x: this.ship.x, y: this.ship.y };
      const to = pointAt(from, angleTo(from, toughest), 150);
      const width = (4 + rank) * this.#reach;
      for (const id of this.world.alongSegment(from.x, from.y, to.x, to.y, width)) {
        this.#hit(id, 'lance', 3 + 2.5 * rank, 2);
      }
      this.emit({ kind: 'lance', from, to, width });
      return true;
    },
    mortar: (rank) => {
      const targets = this.#inSight();
      const from = { x: this.ship.x, y: this.ship.y };
      for (let shell = 0; shell < Math.ceil(rank / 2) && targets.length > 0; shell++) {
        const target = targets[Math.floor(this.random() * targets.length)];
        const lead = Math.min(target.speed * SHELL_SECONDS * 0.6, distance(target, from));
        const to = pointAt(target, angleTo(target, from), lead);
        this.shells.push({ from, to, radius: (12 + rank) * this.#reach, progress: 0 });
      }
      return targets.length > 0;
    },
  };

  #moveBolt(bolt: Bolt, dt: number): boolean {
    const to = pointAt(bolt, bolt.angle, BOLT_SPEED * dt);
    for (const id of this.world.alongSegment(bolt.x, bolt.y, to.x, to.y, 3)) {
      if (bolt.hitIds.includes(id)) continue;
      this.#hit(id, 'bolt', 0.9 + 0.15 * this.ranks.bolt, 1.2);
      if (bolt.hitIds.push(id) >= bolt.pierce) return false;
    }
    Object.assign(bolt, to);
    bolt.seconds -= dt;
    return bolt.seconds > 0;
  }

  #moveShell(shell: Shell, dt: number): boolean {
    shell.progress += dt / SHELL_SECONDS;
    if (shell.progress < 1) return true;
    const { to, radius } = shell;
    const perSecond = this.#damage(0.4 + 0.2 * this.ranks.mortar);
    for (const id of this.world.inCircle(to.x, to.y, radius)) {
      this.#hit(id, 'mortar', 1.6 + 0.4 * this.ranks.mortar, 0);
      this.world.applyStatus(id, { kind: 'burn', perSecond, seconds: 3, by: PLAYER });
    }
    this.emit({ kind: 'blast', ...to, radius });
    return false;
  }

  #nearest({ x, y }: Point, range: number, exclude: number[]): Enemy | undefined {
    const id = this.world.nearest(x, y, range, { exclude });
    return id === undefined ? undefined : this.world.enemy(id);
  }

  #inSight(): Enemy[] {
    return this.world.inCircle(this.ship.x, this.ship.y, SIGHT).flatMap((id) => this.world.enemy(id) ?? []);
  }

  #isBoss(enemy: Enemy): boolean {
    return this.world.pack.types.some((type) => type.boss && type.id === enemy.type);
  }

  /** `power` is in multiples of the pack's `player.damage`. */
  #damage(power: number): number {
    return Math.round(this.world.pack.player.damage * power * (1 + 0.18 * this.ranks.might));
  }

  #hit(id: number, tag: WeaponId, power: number, knockbackDistance: number, cooldown?: number): void {
    const enemy = this.world.enemy(id);
    if (!enemy) return;
    const critical = this.random() < CRITICAL_CHANCE;
    // Knockback shrinks with size. Otherwise the blades alone would keep an elite away for ever.
    const knockback = pointAt(
      { x: 0, y: 0 },
      angleTo(this.ship, enemy),
      knockbackDistance / Math.max(1, enemy.radius - 1) ** 2,
    );
    this.world.damage(id, this.#damage(critical ? power * 2 : power), {
      by: PLAYER,
      tag,
      cooldown,
      critical,
      knockback,
    });
  }
}
