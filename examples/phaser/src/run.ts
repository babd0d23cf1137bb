import { createWorld, type Player, type Point, restoreWorld, type WorldEvent } from 'mobwright';
import { type EnemyKind, HERO, type LanternWorld, pack } from './pack';
import { fireWeapons, newWeapons, type Weapons } from './weapons';

const GEM = { pullRange: 130, speed: 380, max: 400 };

/** The game's own state, which is saved together with the world's snapshot. */
interface Progress {
  kills: number;
  xp: number;
  gems: (Point & { xp: number; was?: Point })[];
  weapons: Weapons;
  /** Where the hero stood before the last step, for smooth drawing. */
  heroWas: Point;
}

/** One run of the game, with no drawing in it. */
export class Run {
  private constructor(
    readonly world: LanternWorld,
    readonly progress: Progress,
  ) {}

  static start(seed: number): Run {
    const world = createWorld(pack, { seed });
    world.addPlayer({ id: HERO, x: 0, y: 0 });
    return new Run(world, { kills: 0, xp: 0, gems: [], weapons: newWeapons(), heroWas: { x: 0, y: 0 } });
  }

  /** Throws if the text is damaged. */
  static load(text: string): Run {
    const { snapshot, progress } = JSON.parse(text) as { snapshot: string; progress: Progress };
    const bytes = Uint8Array.from(atob(snapshot), (char) => char.charCodeAt(0));
    // With `allowPackChange`, players' saves outlive your next edit of pack.ts.
    return new Run(restoreWorld(pack, bytes, { allowPackChange: true }), progress);
  }

  /** The snapshot holds the enemies, their shots, the waves and the hero. */
  save(): string {
    const snapshot = btoa(Array.from(this.world.snapshot(), (byte) => String.fromCharCode(byte)).join(''));
    return JSON.stringify({ snapshot, progress: this.progress });
  }

  get hero(): Player {
    return this.world.player(HERO) as Player;
  }

  get xpToLevel(): number {
    return 20 * this.progress.weapons.level;
  }

  /** Plays one frame, with the hero walking along the unit vector `direction`, and returns what happened. */
  advance(seconds: number, direction: Point): WorldEvent<EnemyKind>[] {
    const { world, progress } = this;
    const events: WorldEvent<EnemyKind>[] = [];
    // The game's own rules run once for each fixed step, so the frame rate has no bearing on them.
    world.advance(seconds, (dt) => {
      const { x, y, speed, alive } = this.hero;
      if (!alive) return false;
      const hero = { x: x + direction.x * speed * dt, y: y + direction.y * speed * dt };
      progress.heroWas = { x, y };
      world.movePlayer(HERO, hero.x, hero.y);
      fireWeapons(world, progress.weapons, hero, dt);
      for (const event of world.drainEvents()) {
        events.push(event);
        if (event.kind === 'died') this.#reward(event);
      }
      this.#gatherGems(hero, dt);
      return true;
    });
    return events;
  }

  #reward({ x, y, xp }: WorldEvent<EnemyKind, 'died'>): void {
    this.progress.kills++;
    if (this.progress.gems.push({ x, y, xp }) > GEM.max) this.progress.gems.shift();
  }

  #gatherGems(hero: Point, dt: number): void {
    const { progress } = this;
    const stride = GEM.speed * dt;
    progress.gems = progress.gems.filter((gem) => {
      gem.was = { x: gem.x, y: gem.y };
      const distance = Math.hypot(hero.x - gem.x, hero.y - gem.y);
      if (distance <= stride) progress.xp += gem.xp;
      else if (distance < GEM.pullRange) {
        gem.x += ((hero.x - gem.x) / distance) * stride;
        gem.y += ((hero.y - gem.y) / distance) * stride;
      }
      return distance > stride;
    });
    if (progress.xp < this.xpToLevel) return;
    progress.xp -= this.xpToLevel;
    progress.weapons.level++;
    this.world.healPlayer(HERO, 25);
  }
}
