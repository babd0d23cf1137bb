import type { Data, Pack } from 'mobwright';
import { distinctColor, PALETTE, readColor } from '../art/color.js';

const READY_MADE = new Map<string, number>([
  ['slow', PALETTE.sky],
  ['burn', PALETTE.ember],
  ['stun', PALETTE.gold],
]);

const colorIn = (data: Data | undefined): number | undefined => readColor(data?.color);

/** The colours of a pack's skills, statuses, affixes and sides. A `data.color` comes first. */
export class PackColors {
  /** By index in `pack.affixes`, and by id. */
  readonly affixes: number[];
  readonly statuses: Map<string, number>;
  /** By index in `pack.factions`. Whatever can hurt a player is red, so that danger is easy to see. */
  readonly #sides: number[];
  readonly #skills: (number | undefined)[];

  constructor(private readonly pack: Pick<Pack, 'skills' | 'statuses' | 'affixes' | 'factions'>) {
    this.affixes = pack.affixes.map(({ data }, at) => colorIn(data) ?? distinctColor(at + 3));
    this.statuses = new Map(
      Object.values(pack.statuses).map(({ id, data }, at) => [
        id,
        colorIn(data) ?? READY_MADE.get(id) ?? distinctColor(at),
      ]),
    );
    this.#sides = pack.factions.map(({ foes }) => (foes.includes('players') ? PALETTE.rose : PALETTE.mint));
    this.#skills = pack.skills.map(({ data }) => colorIn(data));
  }

  /** For a missile, from its `skill` and `faction` columns. */
  ofMissile(skill: number, faction: number, otherwise = this.#sides[faction]): number {
    return this.#skills[skill] ?? otherwise;
  }

  /** For a cast, from the ids that events give. */
  ofCast(skill: string | undefined, faction: string): number {
    const { skills, factions } = this.pack;
    return this.ofMissile(
      skills.findIndex(({ id }) => id === skill),
      factions.findIndex(({ id }) => id === faction),
    );
  }
}
