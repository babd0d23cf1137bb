import type { Gauge } from 'mobwright/lab';
import { el, setVariable } from '../ui/dom.js';
import { type PanelOf, tinted } from './model.js';

/** A piece of a track, from one share of its width to another. */
function piece(kind: string, from: number, to = from): HTMLElement {
  return setVariable(setVariable(el(`i.${kind}`), 'from', from), 'to', to);
}

function drawGauge({ label, detail, text, subtext, value, range, mark, color, tone }: Gauge): HTMLElement {
  const track = el(
    mark === undefined ? 'div.track' : 'div.track.dotted',
    {},
    mark === undefined ? piece('bar', 0, value) : piece('mark', mark),
    range && piece('range', ...range),
    mark !== undefined && piece('dot', value),
  );
  const name = el('div.name', {}, el('span', {}, label), detail && el('small', {}, detail));
  const figure = el('div.figure', {}, el('b', {}, text), subtext && el('small', {}, subtext));
  return tinted(el(tone ? `li.${tone}` : 'li', {}, name, track, figure), color);
}

export function drawGauges({ gauges }: PanelOf<'gauges'>): HTMLElement {
  const MANY = 12;
  return el(gauges.length > MANY ? 'ul.gauges.many' : 'ul.gauges', {}, ...gauges.map(drawGauge));
}
