import { tintToCss } from '../art/color.js';
import type { Sprite } from '../art/sprite.js';
import { svg } from './dom.js';

/** Strokes on a 24 by 24 grid. */
const ICONS = {
  pause: 'M8 5v14M16 5v14',
  play: 'M7 4.5v15L19 12Z',
  step: 'M5 5v14l10-7ZM19 5v14',
  back: 'M19 5v14L9 12ZM5 5v14',
  plus: 'M5 12h14M12 5v14',
  minus: 'M5 12h14',
  replay: 'M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M10 8.5v7l6-3.5Z',
  restart: 'M4 4v5h5M4.5 9A8 8 0 1 1 4 13',
  overlay: 'M2 12c5-9 15-9 20 0c-5 9-15 9-20 0ZM9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0',
  panel: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6',
  close: 'M6 6l12 12M18 6L6 18',
  arena: 'M12 3l7 17l-7-4l-7 4Z',
  swarm: 'M12 12a2 2 0 0 1 4 0a5 5 0 0 1-10 0a7.5 7.5 0 0 1 15-1M3 16a10 10 0 0 0 13 5',
  crypt: 'M5 21V10a7 7 0 0 1 14 0v11ZM10 4v17M14 4v17M5 13h14',
  siege: 'M5 21V4h3v3h2.5V4h3v3H16V4h3v17ZM10 21v-4a2 2 0 0 1 4 0v4',
  meadow: 'M12 21v-9M12 14C5 14 4 10 4 6c5 0 8 2 8 8ZM12 11c0-5 3-7 8-7c0 5-3 7-8 7',
  design: 'M4 20l1-5L16 4l4 4L9 19ZM13.5 6.5l4 4',
  gallery: 'M4 4h6v6H4ZM14 4h6v6h-6ZM4 14h6v6H4ZM14 14h6v6h-6Z',
  open: 'M3 6h6l2 2h10v11H3Z',
  download: 'M12 4v11M7 11l5 5l5-5M5 20h14',
  link: 'M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  bolt: 'M4 14l9-9M7 20L20 7M14 20l6-6M16 4h4v4',
  blades: 'M12 3a9 9 0 0 1 9 9l-3-2M12 21a9 9 0 0 1-9-9l3 2M10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0',
  arc: 'M13 2L5 14h6l-1 8l9-13h-6Z',
  nova: 'M12 2v20M3.5 7l17 10M3.5 17l17-10M9 4l3 2l3-2M9 20l3-2l3 2',
  lance: 'M3 21L21 3M7 11v6h6M14 3h7v7',
  mortar: 'M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 3-6c1 2 2 2 2 2c1-3 2-5 2-9Z',
  might: 'M5 12l7-7l7 7M5 19l7-7l7 7',
  haste: 'M4 13a8 8 0 1 0 16 0a8 8 0 1 0-16 0M12 13l3-4M9 2h6',
  hull: 'M12 3l8 3c0 8-3 12-8 15c-5-3-8-7-8-15Z',
  magnet: 'M5 4v9a7 7 0 0 0 14 0V4h-4v9a3 3 0 0 1-6 0V4ZM5 8h4M15 8h4',
  thrust: 'M3 8h7M2 12h10M3 16h7M14 5l7 7l-7 7',
  repair: 'M9 3h6v6h6v6h-6v6H9v-6H3V9h6Z',
  consumable: 'M9 3h6M10 3v6l-5 9c-1 2 0 3 2 3h10c2 0 3-1 2-3l-5-9V3M7 15h10',
  weapon: 'M20 4h-4L8 13l3 3l9-8ZM6 11l7 7M9 15l-5 5',
  armor: 'M8 4L3 7l2 5l2-1v9h10v-9l2 1l2-5l-5-3c-1 3-7 3-8 0Z',
  etc: 'M7 4h10l4 6l-9 11l-9-11ZM3 10h18M9 10l3 11l3-11',
} as const;

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  return svg('svg', { viewBox: '0 0 24 24', class: 'icon', 'aria-hidden': 'true' }, svg('path', { d: ICONS[name] }));
}

/** Renders a sprite as inline SVG, for use in the HUD and the panel. */
export function portrait({ sprite, color }: { sprite: Sprite; color: number }): SVGElement {
  const paths = sprite.map(({ path, fill, stroke, width = 4 }) =>
    svg('path', {
      d: path,
      fill: fill ? tintToCss(color, fill) : 'none',
      stroke: stroke ? tintToCss(color, stroke) : 'none',
      'stroke-width': width,
    }),
  );
  return svg('svg', { viewBox: '-62 -62 124 124', class: 'portrait', 'aria-hidden': 'true' }, ...paths);
}
