/** Bits for what a status stops its bearer from doing. */
export const Prevent = { move: 1, attack: 2, skills: 4 } as const;

/** What a kind of status does to whoever bears it. */
export interface StatusRules {
  /** Bits of `Prevent`. */
  readonly prevents: number;
}

/** The statuses that every pack has. A slow takes its factor, and a burn its damage, as it is applied. */
export const STATUSES = {
  slow: { prevents: 0 },
  stun: { prevents: Prevent.move | Prevent.attack | Prevent.skills },
  burn: { prevents: 0 },
} as const satisfies Record<string, StatusRules>;

export type StatusKind = keyof typeof STATUSES;
