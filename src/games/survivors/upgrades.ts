export const WEAPON_IDS = ['bolt', 'blades', 'arc', 'nova', 'lance', 'mortar'] as const;
export type WeaponId = (typeof WEAPON_IDS)[number];
export type UpgradeId = WeaponId | 'might' | 'haste' | 'armor' | 'hull' | 'magnet' | 'thrust' | 'repair';
export type Ranks = Record<UpgradeId, number>;

export interface Upgrade {
  name: string;
  /** What its first rank gives, and what each later one does. */
  first: string;
  later?: string;
  ranks: number;
}

/** There are fewer slots than weapons, so that runs differ from each other. */
const WEAPON_SLOTS = 5;
const CHOICES = 3;

export const UPGRADES: Record<UpgradeId, Upgrade> = {
  bolt: { name: 'Pulse bolts', first: 'Fires at the nearest enemy.', later: 'One more bolt, and harder.', ranks: 6 },
  blades: { name: 'Orbit blades', first: 'Blades circle you.', later: 'One more blade, and sharper.', ranks: 6 },
  arc: { name: 'Storm coil', first: 'Lightning leaps from foe to foe, and stuns.', later: 'Two more leaps.', ranks: 6 },
  nova: {
    name: 'Frost nova',
    first: 'A cold pulse throws foes back and slows them.',
    later: 'Wider and colder.',
    ranks: 6,
  },
  lance: {
    name: 'Sun lance',
    first: 'A beam runs through all in line with the farthest foe.',
    later: 'Wider and hotter.',
    ranks: 6,
  },
  mortar: {
    name: 'Ember mortar',
    first: 'Shells burst in the crowd and set it alight.',
    later: 'Bigger, hotter fires.',
    ranks: 6,
  },
  might: { name: 'Overcharge', first: 'All weapons hit 18% harder.', ranks: 5 },
  haste: { name: 'Quick coils', first: 'All weapons fire 12% more often.', ranks: 5 },
  armor: { name: 'Plating', first: 'Hits hurt 8% less.', ranks: 4 },
  hull: { name: 'Living hull', first: '25 more health, and it mends by itself.', ranks: 5 },
  magnet: { name: 'Tractor field', first: 'Gems fly in from 40% farther.', ranks: 3 },
  thrust: { name: 'Thrusters', first: 'Fly 8% faster.', ranks: 3 },
  repair: { name: 'Field repair', first: 'Restores half of your health.', ranks: Number.POSITIVE_INFINITY },
};

const UPGRADE_IDS = Object.keys(UPGRADES) as UpgradeId[];

export const isWeapon = (id: UpgradeId): id is WeaponId => (WEAPON_IDS as readonly string[]).includes(id);

export function startingRanks(): Ranks {
  return { ...(Object.fromEntries(UPGRADE_IDS.map((id) => [id, 0])) as Ranks), bolt: 2, blades: 2, arc: 1 };
}

/** The XP needed to go from `level` to the next. The first levels take seconds, and later ones about 15 s each. */
export const xpToNextLevel = (level: number): number =>
  Math.round(Math.min(450 * level, 900 + 45 * level + 0.9 * level * level));

/** Picks up to three different upgrades at random. The first is a weapon, as long as any weapon can still improve. */
export function rollOffer(ranks: Ranks, random: () => number): UpgradeId[] {
  const hasSlot = WEAPON_IDS.filter((id) => ranks[id] > 0).length < WEAPON_SLOTS;
  let open = UPGRADE_IDS.filter(
    (id) => id !== 'repair' && ranks[id] < UPGRADES[id].ranks && (hasSlot || ranks[id] > 0 || !isWeapon(id)),
  );
  const offer: UpgradeId[] = [];
  while (offer.length < CHOICES && open.length > 0) {
    const from = offer.length === 0 && open.some(isWeapon) ? open.filter(isWeapon) : open;
    offer.push(from[Math.floor(random() * from.length)]);
    open = open.filter((id) => !offer.includes(id));
  }
  return offer.length < CHOICES ? [...offer, 'repair'] : offer;
}

/** What a pilot who does not choose gets: hull or repair when hurt, then a new weapon, then the lowest rank. */
export function usualPick(ranks: Ranks, offer: UpgradeId[], hurt: boolean): UpgradeId {
  const appeal = (id: UpgradeId): number => {
    if (id === 'hull' || id === 'repair') return hurt ? 9 : -ranks[id];
    return isWeapon(id) ? (ranks[id] === 0 ? 8 : 2 - ranks[id]) : -ranks[id];
  };
  return offer.reduce((best, id) => (appeal(id) > appeal(best) ? id : best));
}
