import { isDeepStrictEqual } from 'node:util';
import { ArgumentError, type PackTables, type Player, type PlayerStats } from '../../index.js';
import { intervalOfAspd } from '../../sim/pack/aspd.js';
import type { Character } from '../identity.js';
import type { RunningZone } from '../zone/zone.js';
import { type GameCode, isThenable } from './game-code.js';
import type { Holdings } from './game-ledger.js';
import { hasSkill } from './timers.js';

/** The stats that a pack does not set. */
const PLAYER_DEFAULTS = { level: 1, element: '', dropRate: 1, invulnerable: false, targetable: true, data: undefined };

/** What a character has in a zone of that pack, if nothing says otherwise. */
function defaultStats({ player: { hp, start: _start, resist, ...stats } }: PackTables): PlayerStats {
  return { ...PLAYER_DEFAULTS, ...stats, resist: { ...resist }, maxHp: hp };
}

/** Leaves out what is undefined, and gives each stat one name, so that one set of stats can be laid over another. */
function stated({ aspd, ...stats }: Character): Character {
  if (aspd !== undefined) stats.attackInterval = intervalOfAspd(aspd);
  return Object.fromEntries(Object.entries(stats).filter(([, value]) => value !== undefined));
}

function hasFaction({ factions }: PackTables, faction: string): boolean {
  return factions.some(({ id }) => id === faction);
}

/**
 * Leaves out the skills and the faction that a pack does not have. With `others`, it leaves out only those that one of
 * them has, so that the world still refuses a misspelt name.
 */
function within(pack: PackTables, { skills, faction, ...stats }: Character, others?: readonly PackTables[]): Character {
  const stays = (name: string, has: typeof hasSkill): boolean =>
    has(pack, name) || (others?.every((other) => !has(other, name)) ?? false);
  return stated({
    ...stats,
    skills: Array.isArray(skills) ? skills.filter((skill) => stays(skill, hasSkill)) : skills,
    faction: faction !== undefined && stays(faction, hasFaction) ? faction : undefined,
  });
}

/**
 * A connected character's stats, as three layers: those of its zone's pack, then its own, then those from `statsOf`.
 * They are kept apart, so that a change of zone or of equipment replaces one layer and leaves the others.
 */
export class CharacterStats {
  /** What `authenticate` and `statsOf` gave at the join, with any place and HP. */
  readonly atJoin: Character;
  readonly #game: GameCode;
  /** From `authenticate`, and whatever the game had changed in each zone that the character has left. */
  readonly #own: PlayerStats;
  #derived: PlayerStats;
  #holdings: Holdings | undefined;

  /** `holdings` are needed only if the game has a `statsOf`, which may throw. */
  constructor(game: GameCode, zone: RunningZone, identity: Character, holdings: Holdings | undefined) {
    const given = stated(identity);
    const defaults = defaultStats(zone.pack);
    // As in `addPlayer`, an `hp` with no `maxHp` also sets the maximum.
    const entries = Object.entries(given.hp ? { maxHp: given.hp, ...given } : given);
    this.#game = game;
    this.#own = Object.fromEntries(entries.filter(([name]) => Object.hasOwn(defaults, name)));
    this.#holdings = holdings;
    this.#derived = holdings ? this.#ask(holdings, zone) : {};
    this.atJoin = { ...within(zone.pack, given, game.packs), ...this.#derived };
  }

  /** The names of the stats that `statsOf` gives now. */
  get derivedNames(): string[] {
    return Object.keys(this.#derived);
  }

  /** What those stats would be without `statsOf`. */
  underlying(names: readonly string[], pack: PackTables): PlayerStats {
    return Object.fromEntries(Object.entries(this.#below(pack)).filter(([name]) => names.includes(name)));
  }

  /** Asks `statsOf` again. A stat that it gave before, and now leaves out, goes back to the layers below. */
  derive(zone: RunningZone, holdings = this.#holdings): void {
    this.#holdings = holdings;
    if (!holdings || !zone.world.player(holdings.characterId)) return;
    const { characterId } = holdings;
    void this.#game.run('statsOf', { characterId, zone: zone.name }, () => {
      const derived = this.#ask(holdings, zone);
      zone.world.updatePlayer(characterId, { ...this.underlying(this.derivedNames, zone.pack), ...derived });
      this.#derived = derived;
    });
  }

  /** Notes what the game has changed in the zone that `player` is leaving, and returns its stats for the next one. */
  carry(player: Player, from: PackTables, to: PackTables): PlayerStats {
    const dormant = this.#own.skills?.filter((skill) => !hasSkill(from, skill)) ?? [];
    for (const [name, expected] of Object.entries(this.#below(from))) {
      const value = player[name as keyof Player];
      if (Object.hasOwn(this.#derived, name) || isDeepStrictEqual(value, expected)) continue;
      Object.assign(this.#own, { [name]: name === 'skills' ? [...player.skills, ...dormant] : value });
    }
    return within(to, { ...this.#own, ...this.#derived });
  }

  #ask(holdings: Holdings, zone: RunningZone): PlayerStats {
    const stats = this.#game.hooks.statsOf?.(holdings, zone) ?? {};
    if (!isThenable(stats)) return within(zone.pack, stats, this.#game.packs);
    stats.then(undefined, () => undefined);
    throw new ArgumentError('statsOf must return the stats themselves, and cannot be async');
  }

  #below(pack: PackTables): PlayerStats {
    return { ...defaultStats(pack), ...within(pack, this.#own) };
  }
}
