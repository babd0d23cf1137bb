import type { Field, Fields, RecursiveField } from '../field.js';
import { CHARGE, SHOCKWAVE, SHOT, SUMMON } from './abilities.js';

interface Nested extends RecursiveField {
  readonly get: () => typeof EFFECTS;
}
/** Effects within an effect, a skill or a reaction. */
export const NESTED: Nested = { type: 'recursive', name: 'effects', get: () => EFFECTS };

const TO = {
  /** Whom it falls on or aims at, in place of the usual one. With `adds` it runs once for each of them. */
  to: { type: 'choice', of: ['self', 'target', 'attacker', 'owner', 'adds'] },
} as const satisfies Fields;

const STATUS_NAME = { type: 'name', of: 'status', builtIn: ['slow', 'stun', 'burn'] } as const satisfies Field;

const STRIKING = {
  /** A factor on the caster's own damage, added to the amount. */
  factor: { type: 'factor' },
  /** The element that `resist` is matched against. */
  element: { type: 'id' },
} as const satisfies Fields;

/** The effects that a pack can name. Several keys in one mapping run in the order in which they stand here. */
export const EFFECTS = {
  type: 'variants',
  tag: 'effect',
  custom: 'effect',
  of: {
    /** Pauses the effects that follow. */
    wait: {
      type: 'block',
      bare: 'seconds',
      fields: {
        /** For how long. */
        seconds: { type: 'duration', required: true },
      },
    },
    /** Sends your game a `signalled` event. */
    signal: {
      type: 'block',
      bare: 'name',
      fields: {
        /** The name that the event carries. */
        name: { type: 'id', required: true },
        /** A value of your own that it carries too. */
        data: { type: 'plain' },
      },
    },
    /** Sets a named state, which `when` can test. It lasts until the next, or until a reset. */
    stance: {
      type: 'block',
      bare: 'name',
      fields: {
        /** Any name. */
        name: { type: 'id', required: true },
        ...TO,
      },
    },
    /** Jumps in a random direction, or to somebody. */
    blink: {
      type: 'block',
      bare: 'distance',
      fields: {
        /** The longest jump. With `to` and no distance, it goes all the way. */
        distance: { type: 'length' },
        /** Whom it lands beside. `behind` is the far side of its target. */
        to: { type: 'choice', of: ['target', 'behind', 'attacker', 'owner'] },
      },
    },
    /** Hurts the target. `amount`, `share` and `factor` add up. */
    damage: {
      type: 'block',
      bare: 'amount',
      fields: {
        /** Hit points, which the caster's scaling multiplies. */
        amount: { type: 'amount', range: true },
        /** A share of the victim's maximum. */
        share: { type: 'share' },
        ...STRIKING,
        /** The share of the damage dealt that heals the caster. */
        drain: { type: 'factor' },
        /** Whether the victim's `defense` counts against it. */
        defense: { type: 'flag' },
        /** A name that its events carry, and that `when` can test. */
        tag: { type: 'id' },
        ...TO,
      },
    },
    /** Gives back hit points: to the target if that is an ally, and otherwise to the caster. */
    heal: {
      type: 'block',
      bare: 'share',
      fields: {
        /** A share of the maximum of whoever is healed. */
        share: { type: 'share' },
        /** Hit points. */
        amount: { type: 'amount', range: true },
        /** A factor on the caster's own damage. */
        factor: { type: 'factor' },
        ...TO,
      },
    },
    /** Heals the weakest ally within `assistRange`. */
    healAlly: {
      type: 'block',
      bare: 'share',
      fields: {
        /** The share of that ally's maximum. */
        share: { type: 'share', required: true },
      },
    },
    /** Ends statuses: the target's if that is an ally, and otherwise the caster's. */
    cleanse: {
      type: 'block',
      bare: 'kind',
      fields: {
        /** A status, a list of them, or `true` for all. */
        kind: { type: 'either', of: [STATUS_NAME, { type: 'list', of: STATUS_NAME }, { type: 'flag' }], default: true },
        ...TO,
      },
    },
    /** Puts a status on the target. */
    status: {
      type: 'block',
      bare: 'kind',
      fields: {
        /** One of the pack's `statuses`, or `slow`, `stun` or `burn`. */
        kind: { ...STATUS_NAME, required: true },
        /** How long it lasts, in place of its own `seconds`. */
        seconds: { type: 'duration' },
        /** The factor on speed, in place of its own. */
        factor: { type: 'factor' },
        /** The damage a second, in place of its own. */
        perSecond: { type: 'amount' },
        /** How many stacks it adds. */
        stacks: { type: 'whole', min: 1 },
        /** How often it takes hold. */
        chance: { type: 'share' },
        ...TO,
      },
    },
    /** Knocks the target back, or pulls it in. For a player this is a `pushed` event. */
    push: {
      type: 'block',
      bare: 'distance',
      fields: {
        /** How far away. Below 0 it pulls, but never past the caster. */
        distance: { type: 'coordinate', required: true },
        /** The time that it takes. Without it, none. */
        seconds: { type: 'duration' },
        ...TO,
      },
    },
    /** Fires a fan of shots. */
    shot: {
      type: 'block',
      fields: {
        ...SHOT,
        /** The damage of each shot. */
        damage: { type: 'amount', default: 0 },
        ...STRIKING,
        /** At the target, ahead of it, the way that the caster faces, or along +x. A number is a fixed angle. */
        aim: { type: 'either', of: [{ type: 'choice', of: ['at', 'ahead', 'facing', 'fixed'] }, { type: 'angle' }] },
        /** An angle that is added to the aim. */
        angle: { type: 'angle' },
        /** How fast each shot curves, in radians a second. */
        turn: { type: 'coordinate' },
        /** The speed that each gains in a second. Below 0 it slows. */
        accelerate: { type: 'coordinate' },
        /** The least speed that it slows to. Without it, 0. Below 0 it comes back. */
        minSpeed: { type: 'coordinate' },
        /** The most speed that it gains. */
        maxSpeed: { type: 'speed' },
        /** How fast each turns toward its target, in radians a second. `true` is 4. */
        homing: { type: 'either', of: [{ type: 'speed' }, { type: 'flag' }] },
        /** How many foes each passes through before one stops it. `true` is all. */
        pierce: { type: 'either', of: [{ type: 'whole' }, { type: 'flag' }] },
        /** How many times each glances off a wall, or leaps from one foe to the next. */
        bounce: { type: 'whole' },
        /** The distance at which the shots circle their caster. They pass through walls, and through foes unless told otherwise. */
        orbit: { type: 'length', positive: true },
        /** Effects on each foe that a shot hits. */
        onHit: NESTED,
        /** Effects from the place where a shot ends. */
        onEnd: NESTED,
        ...TO,
      },
    },
    /** Runs effects on everyone in a shape: once, or for a time. */
    area: {
      type: 'block',
      fields: {
        /** A cone and a line point at the target. */
        shape: { type: 'choice', of: ['circle', 'ring', 'cone', 'line'], default: 'circle' },
        /** Where its centre or its tip is. */
        at: { type: 'choice', of: ['self', 'target'], default: 'self' },
        /** How far a circle, a ring or a cone reaches. */
        radius: { type: 'length', positive: true },
        /** The radius of a ring's hole. Without it, half of `radius`. */
        innerRadius: { type: 'length' },
        /** A cone's whole opening. Without it, a quarter turn. */
        angle: { type: 'angle', positive: true },
        /** How far a line reaches. */
        length: { type: 'length', positive: true },
        /** A line's whole width. Without it, a tenth of its length. */
        width: { type: 'length' },
        /** How long it stays. Without it, it acts at once and is gone. */
        seconds: { type: 'duration', positive: true },
        /** The time between its pulses. Without it, an area that stays acts once on each who comes into it. */
        every: { type: 'duration', positive: true },
        /** Whether it moves with whoever it is `at`, as an aura does. It then ends at their death. */
        follow: { type: 'flag' },
        /** How fast it turns, in radians a second, as a beam does. */
        sweep: { type: 'coordinate' },
        /** Whom it acts on. The caster is one of its own allies. */
        affects: { type: 'choice', of: ['foes', 'allies'], default: 'foes' },
        /** The most that it acts on at a time, the nearest first. */
        max: { type: 'count' },
        /** The effects on each of them. */
        do: { ...NESTED, required: true },
        ...TO,
      },
    },
    /** Sends out a growing disc that hits each foe once. */
    shockwave: {
      type: 'block',
      fields: {
        ...SHOCKWAVE,
        /** The damage to each foe that it reaches. */
        damage: { type: 'amount', default: 0 },
        ...STRIKING,
        /** Effects on each foe that it hits. */
        onHit: NESTED,
      },
    },
    /** Dashes in a straight line through the target. */
    charge: { type: 'block', fields: { ...CHARGE, ...TO } },
    /** Calls up enemies on the caster's side. A player's are its pets. */
    summon: {
      type: 'block',
      bare: 'enemy',
      fields: {
        ...SUMMON,
        /** Round whom they appear. Without it, the caster. */
        at: { type: 'choice', of: ['self', 'target'] },
      },
    },
    /** Changes whom an enemy goes for. If the target is an enemy, its threat toward the caster; otherwise the caster's own. */
    threat: {
      type: 'block',
      bare: 'amount',
      fields: {
        /** Threat to add. `wipe` takes all threat away, and `taunt` forces the choice for `seconds`. */
        amount: {
          type: 'either',
          of: [{ type: 'choice', of: ['taunt', 'wipe'] }, { type: 'amount' }],
          default: 'taunt',
        },
        /** How long a taunt holds. */
        seconds: { type: 'duration', default: 3 },
        ...TO,
      },
    },
    /** Brings the target to the caster's side. With `to: adds`, it gathers those. */
    recall: { type: 'block', fields: TO },
    /** Calls others into the fight. */
    callHelp: {
      type: 'block',
      bare: 'range',
      fields: {
        /** How far the call carries. */
        range: { type: 'length', required: true },
      },
    },
    /** Becomes faster or stronger until it resets. */
    enrage: {
      type: 'block',
      fields: {
        /** The factor on its speed. */
        speed: { type: 'factor', default: 1 },
        /** The factor on its damage. */
        damage: { type: 'factor', default: 1 },
      },
    },
    /** Runs away from its target. */
    flee: {
      type: 'block',
      bare: 'seconds',
      fields: {
        /** For how long. */
        seconds: { type: 'duration', required: true },
        ...TO,
      },
    },
    /** Uses a skill at once, whatever its cooldown. */
    use: {
      type: 'block',
      bare: 'skill',
      fields: {
        /** One of the pack's `skills`, or of the type's own skills and abilities. */
        skill: {
          type: 'name',
          of: 'skill',
          builtIn: ['blink', 'shot', 'shockwave', 'charge', 'summon'],
          required: true,
        },
        ...TO,
      },
    },
    /** Runs effects several times. Those that follow wait until it has finished. */
    repeat: {
      type: 'block',
      fields: {
        /** How many times in all. */
        times: { type: 'whole', min: 1, range: true, required: true },
        /** The time between one and the next. */
        every: { type: 'duration', default: 0 },
        /** The angle by which the aim turns each time. */
        rotate: { type: 'angle', default: 0 },
        /** The effects. */
        do: { ...NESTED, required: true },
      },
    },
    /** Runs one of several lists of effects, by chance. */
    pick: {
      type: 'block',
      bare: 'from',
      fields: {
        /** The choices. */
        from: {
          type: 'list',
          required: true,
          of: {
            type: 'block',
            fields: {
              /** Its odds against the others. */
              weight: { type: 'amount', default: 1 },
              /** The effects. */
              do: { ...NESTED, required: true },
            },
          },
        },
      },
    },
    /** Runs an effect of your own, from `defineEffect`. Its name will also do as a key: `{ steal: 5 }`. */
    custom: {
      type: 'block',
      bare: 'name',
      fields: {
        /** Its name. */
        name: { type: 'name', of: 'effect', required: true },
        /** The value that its `run` is given. */
        with: { type: 'plain' },
        ...TO,
      },
    },
    /** Becomes another type, under the same id. */
    transform: {
      type: 'block',
      bare: 'enemy',
      fields: {
        /** The id of that type. */
        enemy: { type: 'name', of: 'enemy type', required: true },
        /** The share of its new maximum that it has. Without it, the share that it had. */
        hp: { type: 'share', positive: true },
        ...TO,
      },
    },
    /** Kills the caster. It pays only if a player has hurt it. */
    die: {
      type: 'block',
      bare: 'now',
      fields: {
        /** Write `die: true`. */
        now: { type: 'flag', default: true },
        ...TO,
      },
    },
  },
} as const satisfies Field;
