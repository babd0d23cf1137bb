import { BEACONS, Game } from './game';
import { View } from './view';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const view = new View(canvas);
const held = new Set<string>();
let game = new Game(Date.now());

addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());
canvas.addEventListener('pointerdown', (event) => {
  const place = view.pick(event);
  if (place) game.walkTo(place);
});
element('guide').onclick = () => game.walkTo(BEACONS.find((beacon) => !game.lit.has(beacon)) ?? game.hero);
element('gates').onclick = () => game.toggleGates();
element('restart').onclick = () => {
  game = new Game(Date.now());
};

function stick(): { x: number; y: number } {
  const pressed = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));
  const x = pressed('KeyD', 'ArrowRight') - pressed('KeyA', 'ArrowLeft');
  const y = pressed('KeyS', 'ArrowDown') - pressed('KeyW', 'ArrowUp');
  const length = Math.hypot(x, y) || 1;
  return { x: x / length, y: y / length };
}

function showHud(hasWon: boolean): void {
  const { hero, world } = game;
  let notice = 'Light the beacon on each storey. Walk with WASD or the arrows, or click where to go.';
  if (hasWon) notice = 'All three beacons burn. The keep is yours.';
  else if (!hero.alive) notice = 'The keep has claimed you. Start a new game.';
  const gates = game.gatesAreShut ? 'Open the gates' : 'Shut the gates';
  const texts = {
    beacons: game.lit.size,
    height: hero.z.toFixed(1),
    kills: game.kills,
    enemies: world.count,
    gates,
    notice,
  };
  for (const [id, text] of Object.entries(texts)) {
    if (element(id).textContent !== `${text}`) element(id).textContent = `${text}`;
  }
  (element('health') as HTMLMeterElement).value = hero.hp;
}

let last: number | undefined;
requestAnimationFrame(function frame(now) {
  const hasWon = game.lit.size === BEACONS.length;
  if (game.hero.alive && !hasWon) game.advance((now - (last ?? now)) / 1000, stick());
  last = now;
  view.draw(game);
  showHud(hasWon);
  requestAnimationFrame(frame);
});
