import type { AbilityName, Form } from './abilities.js';
import type { EnemyType } from './enemy-type.js';

type Fighter = Pick<EnemyType, 'steering' | 'reactions'>;

/** Whether the ability can be used more than once in a fight. */
function repeats({ steering, reactions }: Fighter, form: Form, name: AbilityName): boolean {
  if (form[name]?.every !== undefined || steering) return true;
  if (name === 'shot' && form.blink?.every !== undefined) return true;
  return reactions.some((reaction) => reaction.do.use === name && reaction.every !== undefined);
}

/** The farthest, centre to centre, from which shots and shockwaves can keep hurting a player; 0 if there are none. */
export function rangedReach(type: Fighter, form: Form, playerRadius: number): number {
  let farthest = 0;
  for (const name of ['shot', 'shockwave'] as const) {
    const spec = form[name];
    if (!spec || !repeats(type, form, name)) continue;
    const touches = ('speed' in spec ? spec.speed * spec.lifetime : 0) + spec.radius + playerRadius;
    farthest = Math.max(farthest, Math.min(touches, spec.range ?? touches));
  }
  return farthest;
}

/** The farthest from which any of its repeating abilities threatens a player, charges and adds included. */
export function abilityReach(type: Fighter, form: Form, playerRadius: number): number {
  const { charge, summon } = form;
  return Math.max(
    rangedReach(type, form, playerRadius),
    charge && repeats(type, form, 'charge') ? Math.min(charge.distance, charge.range ?? charge.distance) : 0,
    summon && repeats(type, form, 'summon') ? (summon.range ?? Number.POSITIVE_INFINITY) : 0,
  );
}
