import type { Run } from './run';

const element = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

function write(id: string, value: string | number): void {
  if (element(id).textContent !== String(value)) element(id).textContent = String(value);
}

export const notify = (text: string): void => write('notice', text);

export function onClick(id: string, action: () => void): void {
  element(id).addEventListener('click', action);
}

export function showHud({ world, progress, hero, xpToLevel }: Run, paused: boolean): void {
  const seconds = Math.floor(world.time);
  element<HTMLMeterElement>('health').value = hero.hp;
  element<HTMLProgressElement>('xp').value = progress.xp / xpToLevel;
  write('level', progress.weapons.level);
  write('kills', progress.kills);
  write('enemies', world.count);
  write('time', `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`);
  write('pause', paused ? 'Resume' : 'Pause');
}
