import type { DamageFormula } from 'mobwright';

export const ELEMENTS = ['fire', 'frost', 'storm'] as const;
export type Element = (typeof ELEMENTS)[number];

const BEATS: Record<Element, Element> = { fire: 'frost', frost: 'storm', storm: 'fire' };

/** Decides every swing, by either side: levels set the chance to hit, and elements double or halve the damage. */
export const elementalDamage: DamageFormula = ({ attacker, defender, random }) => {
  const hitChance = 0.8 + 0.03 * (attacker.level - defender.level);
  if (random() >= hitChance) return { amount: 0 };
  const attack = attacker.data.element as Element;
  const defense = defender.data.element as Element;
  const factor = BEATS[attack] === defense ? 2 : BEATS[defense] === attack ? 0.5 : 1;
  return { amount: Math.max(1, Math.round(attacker.damage * factor) - defender.defense), critical: factor > 1 };
};
