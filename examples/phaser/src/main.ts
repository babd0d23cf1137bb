import type { Point } from 'mobwright';
import Phaser from 'phaser';
import { notify, onClick, showHud } from './hud';
import { Run } from './run';
import { View } from './view';

const SAVE_KEY = 'lantern-save';

class Lantern extends Phaser.Scene {
  #run = Run.start(Date.now());
  #paused = false;
  #view!: View;
  #keys!: Record<string, Phaser.Input.Keyboard.Key>;

  create(): void {
    this.#view = new View(this);
    this.#keys = this.input.keyboard?.addKeys('W,A,S,D,UP,LEFT,DOWN,RIGHT') as Record<
      string,
      Phaser.Input.Keyboard.Key
    >;
    onClick('pause', () => this.#play(this.#run, !this.#paused, ''));
    onClick('restart', () => this.#play(Run.start(Date.now()), false, ''));
    onClick('save', () => this.#save());
    onClick('load', () => this.#load());
  }

  update(_time: number, milliseconds: number): void {
    const run = this.#run;
    if (!this.#paused && run.hero.alive) {
      for (const event of run.advance(milliseconds / 1000, this.#direction())) this.#view.show(event);
      if (!run.hero.alive) notify('Your lantern has gone out. Load a save, or start a new game.');
    }
    this.#view.draw(run);
    showHud(run, this.#paused);
  }

  #direction(): Point {
    const held = (...names: string[]): number => Number(names.some((name) => this.#keys[name].isDown));
    const direction = new Phaser.Math.Vector2(
      held('D', 'RIGHT') - held('A', 'LEFT'),
      held('S', 'DOWN') - held('W', 'UP'),
    );
    const pointer = this.input.activePointer;
    if (pointer.isDown) direction.set(pointer.x - this.scale.width / 2, pointer.y - this.scale.height / 2);
    return direction.normalize();
  }

  #play(run: Run, paused: boolean, notice: string): void {
    this.#run = run;
    this.#paused = paused;
    showHud(run, paused);
    notify(notice);
  }

  #save(): void {
    try {
      localStorage.setItem(SAVE_KEY, this.#run.save());
      notify('Saved.');
    } catch (error) {
      notify(`The game could not be saved: ${(error as Error).message}`);
    }
  }

  #load(): void {
    try {
      const text = localStorage.getItem(SAVE_KEY);
      if (text === null) notify('There is no save yet.');
      else this.#play(Run.load(text), true, 'Loaded. Resume when you are ready.');
    } catch (error) {
      notify(`The save could not be loaded: ${(error as Error).message}`);
    }
  }
}

new Phaser.Game({
  scene: Lantern,
  scale: { parent: 'game', mode: Phaser.Scale.RESIZE },
  // `world.advance` wants the time that really passed, and evens it out itself.
  fps: { smoothStep: false },
  audio: { noAudio: true },
});
