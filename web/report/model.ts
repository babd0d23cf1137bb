import type { Panel } from 'mobwright/lab';

export type PanelOf<Kind extends Panel['kind']> = Extract<Panel, { kind: Kind }>;

/** The style sheet has `--color-0` and up. */
export const COLORS = 8;

export const colorVariable = (color: number): string => `--color-${color % COLORS}`;

export function tinted<Styled extends HTMLElement>(element: Styled, color: number | undefined): Styled {
  if (color !== undefined) element.style.setProperty('--tint', `var(${colorVariable(color)})`);
  return element;
}
