/** A level with storeys: its navigation mesh, its links and its doors. */
import type { Field } from '../field.js';

const PLACE = { type: 'pair', of: { type: 'coordinate' }, shape: '[x, y, z]', third: true, required: true } as const;

export const AGENT = {
  type: 'block',
  default: {},
  fields: {
    /** How far the surface keeps from walls and ledges. Give the radius of your usual enemy. */
    radius: { type: 'length', positive: true, default: 0.6 },
    /** The height of a body. It needs this much headroom, and is out of touch with one this far above it. */
    height: { type: 'length', positive: true, default: 2 },
    /** The highest step that it walks up. */
    climb: { type: 'length', default: 0.9 },
    /** The steepest slope that it walks up, in degrees. */
    slope: { type: 'amount', positive: true, max: 89, default: 45 },
  },
} as const satisfies Field;

export const NAVMESH = {
  type: 'block',
  fields: {
    /** The body that the mesh was built for. */
    agent: AGENT as typeof AGENT,
    /** Where centres may stand: flat, convex polygons parted by commas, each the x, y and z of its corners parted by spaces. */
    surface: { type: 'text', required: true },
    /** What blocks sight and flight, written in the same way. Without it, the surface and a wall along its edges. */
    solid: { type: 'text' },
  },
} as const satisfies Field;

export const LINK = {
  type: 'block',
  fields: {
    /** Where it starts. Each end moves to the nearest surface. */
    from: PLACE,
    /** Where it ends. */
    to: PLACE,
    /** How a body crosses it, which the `traversing` event passes on. */
    kind: { type: 'choice', of: ['jump', 'drop', 'ladder'], default: 'jump' },
    /** Whether it leads only from `from` to `to`. Without it, only a drop does. */
    oneWay: { type: 'flag' },
    /** How long crossing takes. Without it, as long as walking that far. */
    seconds: { type: 'duration', positive: true },
  },
} as const satisfies Field;

export const REGION = {
  type: 'block',
  fields: {
    /** One corner of a box. */
    from: PLACE,
    /** The opposite corner. */
    to: PLACE,
    /** Whether it starts shut. */
    blocked: { type: 'flag', default: false },
  },
} as const satisfies Field;
