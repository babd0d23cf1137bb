import type { Range } from './values.js';

/** What all abilities share. Times are seconds. */
export interface AbilityTiming {
  /** The cooldown. Without it, the ability fires only when something uses it: a reaction, a behaviour, a blink. */
  readonly every?: number;
  /** How near the target must be, centre to centre. Without it, any distance will do. */
  readonly range?: number;
  /** The wind-up between announcing the aim point and firing there. */
  readonly telegraph?: number;
}

export interface Shot extends AbilityTiming {
  readonly count: number;
  /** Radians between neighbouring shots. */
  readonly spread: number;
  readonly speed: number;
  readonly damage: number;
  readonly radius: number;
  readonly lifetime: number;
}

export interface Shockwave extends AbilityTiming {
  readonly radius: number;
  readonly damage: number;
  readonly duration: number;
}

export interface Blink extends AbilityTiming {
  readonly distance: number;
}

export interface Charge extends AbilityTiming {
  readonly speed: number;
  readonly distance: number;
}

export interface Summon extends AbilityTiming {
  readonly enemy: string;
  readonly count: Range;
  /** The most adds that one summoner keeps alive. */
  readonly max?: number;
  readonly rewards: boolean;
}

/** The abilities that a type can carry, by their names in a pack. */
export interface Abilities {
  readonly blink?: Blink;
  readonly shot?: Shot;
  readonly shockwave?: Shockwave;
  readonly charge?: Charge;
  readonly summon?: Summon;
}

export type AbilityName = keyof Abilities;

export type DeathAbilities = Pick<Abilities, 'summon' | 'shockwave' | 'shot'>;

/** A type's speed and abilities in one phase of a fight, with all earlier overrides applied. */
export interface Form extends Abilities {
  /** The share of `maxHp` at which this form starts; 1 for the first. */
  readonly below: number;
  readonly speed: number;
}

export interface Reaction {
  readonly when: {
    readonly hpBelow?: number;
    readonly allyHpBelow?: number;
    readonly attackersAtLeast?: number;
    readonly targetBeyond?: number;
    readonly after?: number;
  };
  readonly do: {
    readonly flee?: number;
    readonly heal?: number;
    readonly healAlly?: number;
    readonly callHelp?: number;
    readonly use?: AbilityName;
    /** Factors. */
    readonly enrage?: { readonly speed: number; readonly damage: number };
    readonly signal?: string;
  };
  readonly chance: number;
  readonly every?: number;
}
