import type { Enemy, Point, World } from 'mobwright';
import { along, bearing, distance, TURN } from '../../geometry.js';
import type { Cue } from './cues.js';
import { PLAYER, type Ship } from './ship.js';
import { type Ranks, WEAPON_IDS, type WeaponId } from './upgrades.js';

export interface Bolt extends Point {
  angle: number;
  seconds: number;
  /** Enemies that it has gone through, and how many it can. */
  struck: number[];
  pierce: number;
}

export interface Shell {
  from: Point;
  to: Point;
  radius: number;
  /** From 0 to 1. */
  flown: number;
}

export const BOLT_SPEED = 190;
export const BLADE_RADIUS = 3;
const SHELL_SECONDS = 0.7;
const SIGHT = 75;
const CRITICAL_CHANCE = 0.08;
/** Seconds between volleys, before upgrades. Blades cut in every step. */
const RELOAD: Record<WeaponId, number> = { bolt: 0.55, blades: 0, arc: 1.6, nova: 3, lance: 2.4, mortar: 2.3 };

/** The ship's weapons. Each is a query and a command or two on the world. */
export class Arsenal {
  bolts: Bolt[] = [];
  shells: Shell[] = [];
  #bladeAngle = 0;
  readonly #reload: Record<WeaponId, number> = { bolt: 0, blades: 0, arc: 0, nova: 0, lance: 0, mortar: 0 };

  constructor(
    private readonly world: World,
    private readonly ship: Ship,
    private readonly ranks: Ranks,
    private readonly random: () => number,
    private readonly tell: (cue: Cue) => void,
  ) {}

  get #reach(): number {
    return 1 + 0.12 * this.ranks.reach;
  }

  /** Where the blades are, round a ship at `centre`. */
  blades(centre: Point): (Point & { angle: number })[] {
    const count = this.ranks.blades > 0 ? this.ranks.blades + 2 : 0;
    return Array.from({ length: count }, (_, index) => {
      const angle = this.#bladeAngle + (index * TURN) / count;
      return { ...along(centre, angle, 15 * this.#reach), angle };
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

  /** Each returns false if it found nothing to fire at. */
  readonly #volleys: Record<WeaponId, (rank: number) => boolean> = {
    bolt: (rank) => {
      const { x, y } = this.ship;
      const taken: number[] = [];
      let target: Enemy | undefined;
      for (let index = 0; index < rank; index++) {
        // Two bolts to a target, so that a volley finishes what it starts.
        if (index % 2 === 0) target = this.#nearest(this.ship, SIGHT, taken) ?? target;
        if (!target) return false;
        taken.push(target.id);
        const angle = bearing(this.ship, target) + (this.random() - 0.5) * 0.12;
        this.bolts.push({ x, y, angle, seconds: 0.55, struck: [], pierce: 1 + Math.floor(rank / 3) });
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
      const struck: number[] = [];
      for (let leap = 0; leap < 2 + 2 * rank; leap++) {
        const enemy = this.#nearest(path[leap], leap === 0 ? 55 : 30 * this.#reach, struck);
        if (!enemy) break;
        path.push({ x: enemy.x, y: enemy.y });
        struck.push(enemy.id);
        this.#hit(enemy.id, 'arc', 1.5 + 0.5 * rank, 0);
        if (!this.#isBoss(enemy)) this.world.applyStatus(enemy.id, { kind: 'stun', seconds: 0.35 });
      }
      if (struck.length > 0) this.tell({ kind: 'arc', path });
      return struck.length > 0;
    },
    nova: (rank) => {
      const { x, y } = this.ship;
      const radius = (26 + 3 * rank) * this.#reach;
      const caught = this.world.inCircle(x, y, radius);
      for (const id of caught) {
        this.#hit(id, 'nova', 1.2 + 0.6 * rank, 8);
        this.world.applyStatus(id, { kind: 'slow', factor: 0.65 - 0.04 * rank, seconds: 1.8 });
      }
      if (caught.length > 0) this.tell({ kind: 'nova', x, y, radius });
      return caught.length > 0;
    },
    lance: (rank) => {
      const [toughest] = this.#inSight().sort((a, b) => b.hp - a.hp);
      if (!toughest) return false;
      const from = { x: this.ship.x, y: this.ship.y };
      const to = along(from, bearing(from, toughest), 150);
      const width = (4 + rank) * this.#reach;
      for (const id of this.world.alongSegment(from.x, from.y, to.x, to.y, width)) {
        this.#hit(id, 'lance', 3 + 2.5 * rank, 2);
      }
      this.tell({ kind: 'lance', from, to, width });
      return true;
    },
    mortar: (rank) => {
      const targets = this.#inSight();
      const from = { x: this.ship.x, y: this.ship.y };
      for (let shell = 0; shell < Math.ceil(rank / 2) && targets.length > 0; shell++) {
        const target = targets[Math.floor(this.random() * targets.length)];
        const lead = Math.min(target.speed * SHELL_SECONDS * 0.6, distance(target, from));
        const to = along(target, bearing(target, from), lead);
        this.shells.push({ from, to, radius: (12 + rank) * this.#reach, flown: 0 });
      }
      return targets.length > 0;
    },
  };

  #moveBolt(bolt: Bolt, dt: number): boolean {
    const to = along(bolt, bolt.angle, BOLT_SPEED * dt);
    for (const id of this.world.alongSegment(bolt.x, bolt.y, to.x, to.y, 3)) {
      if (bolt.struck.includes(id)) continue;
      this.#hit(id, 'bolt', 0.9 + 0.15 * this.ranks.bolt, 1.2);
      if (bolt.struck.push(id) >= bolt.pierce) return false;
    }
    Object.assign(bolt, to);
    bolt.seconds -= dt;
    return bolt.seconds > 0;
  }

  #moveShell(shell: Shell, dt: number): boolean {
    shell.flown += dt / SHELL_SECONDS;
    if (shell.flown < 1) return true;
    const { to, radius } = shell;
    const perSecond = this.#damage(0.4 + 0.2 * this.ranks.mortar);
    for (const id of this.world.inCircle(to.x, to.y, radius)) {
      this.#hit(id, 'mortar', 1.6 + 0.4 * this.ranks.mortar, 0);
      this.world.applyStatus(id, { kind: 'burn', perSecond, seconds: 3, by: PLAYER });
    }
    this.tell({ kind: 'blast', ...to, radius });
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

  #hit(id: number, tag: WeaponId, power: number, shove: number, cooldown?: number): void {
    const enemy = this.world.enemy(id);
    if (!enemy) return;
    const critical = this.random() < CRITICAL_CHANCE;
    // Big bodies barely budge, or blades alone would hold an elite off for ever.
    const knockback = along({ x: 0, y: 0 }, bearing(this.ship, enemy), shove / Math.max(1, enemy.radius - 1) ** 2);
    this.world.damage(id, this.#damage(critical ? power * 2 : power), {
      by: PLAYER,
      tag,
      cooldown,
      critical,
      knockback,
    });
  }
}
