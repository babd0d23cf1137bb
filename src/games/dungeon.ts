// A pack module, as the lab takes one: the crypt, with a hero who has what it takes to kill its king alone.
import { definePack } from '../index.js';
import { crypt } from '../packs/index.js';

export default definePack({
  ...crypt.source,
  statuses: { guarded: { seconds: 4, absorb: 60 } },
  skills: {
    'second-wind': { every: 12, target: 'self', when: { hpBelow: 0.5 }, do: { heal: 0.35 } },
    guard: { every: 8, range: 200, do: { status: { kind: 'guarded', to: 'self' } } },
    cleave: {
      every: 3,
      range: 170,
      do: { area: { shape: 'cone', radius: 200, angle: 2.5, do: { damage: { factor: 1.5 } } } },
    },
  },
  player: { ...crypt.source.player, skills: ['second-wind', 'guard', 'cleave'] },
});
