import type { Panel, ReportPage, View } from 'mobwright/lab';
import { el } from '../ui/dom.js';
import { drawMap } from './death-map.js';
import { drawGauges } from './gauges.js';
import { drawLines } from './lines.js';
import { type PanelOf, tinted } from './model.js';

const page: ReportPage = JSON.parse(document.getElementById('report')?.textContent ?? '');

function drawTable({ head, rows, title }: PanelOf<'table'>): HTMLElement {
  const row = (cells: string[], tag: 'th' | 'td'): HTMLElement =>
    el('tr', {}, ...cells.map((cell) => el(tag, {}, cell)));
  const table = el(
    'table',
    {},
    el('thead', {}, row(head, 'th')),
    el('tbody', {}, ...rows.map((cells) => row(cells, 'td'))),
  );
  return el('div.scrolls', { tabIndex: 0, role: 'region', ariaLabel: title }, table);
}

function drawBody(panel: Panel, signal: AbortSignal): HTMLElement {
  const nothing = el('p.nothing', {}, 'None in these runs');
  switch (panel.kind) {
    case 'lines':
      return drawLines(panel, signal);
    case 'gauges':
      return panel.gauges.length > 0 ? drawGauges(panel) : nothing;
    case 'table':
      return panel.rows.length > 0 ? drawTable(panel) : nothing;
    case 'map':
      return drawMap(panel);
  }
}

function drawView({ findings, key, gates, tiles, sections }: View, signal: AbortSignal): HTMLElement[] {
  const drawGate = ({ expression, outcome, message }: View['gates'][number]): HTMLElement =>
    el(`li.${outcome}`, {}, el('b', {}, outcome), el('code', {}, expression), el('span', {}, message));
  const drawTile = ({ label, value, range }: View['tiles'][number]): HTMLElement =>
    el('div', {}, el('dt', {}, label), el('dd', {}, el('b', {}, value), el('small', {}, range)));
  const drawPanel = (panel: Panel): HTMLElement => {
    const caption = el('figcaption', {}, el('h3', {}, panel.title), el('p', {}, panel.note));
    return el(panel.wide ? 'figure.card.wide' : 'figure.card', {}, caption, drawBody(panel, signal));
  };
  return [
    el(
      'section.card.findings',
      {},
      el('h2', {}, 'Findings'),
      el('ul', {}, ...findings.map((finding) => el('li.finding', {}, finding))),
      el('p.key', {}, key),
    ),
    el('ul.card.gates', { ariaLabel: 'Gates' }, ...gates.map(drawGate)),
    el('dl.tiles', {}, ...tiles.map(drawTile)),
    ...sections
      .filter(({ panels }) => panels.length > 0)
      .map(({ title, panels }) =>
        el('section', {}, el('h2', {}, title), el('div.panels', {}, ...panels.map(drawPanel))),
      ),
  ];
}

const main = el('main');
const tabs = page.views.map(({ label, color }, at) =>
  tinted(
    el(color === undefined ? 'button' : 'button.keyed', { type: 'button', onclick: () => show(at) }, label),
    color,
  ),
);
let shown = { at: 0, drawing: new AbortController() };

function show(at: number): void {
  shown.drawing.abort();
  shown = { at, drawing: new AbortController() };
  for (const [index, tab] of tabs.entries()) tab.ariaPressed = String(index === at);
  tinted(main, page.views[at].color ?? 0).replaceChildren(...drawView(page.views[at], shown.drawing.signal));
}

document.title = `${page.title}: balance report`;
document.querySelector('header')?.append(el('h1', {}, page.title), el('p.facts', {}, page.facts.join(' · ')));
if (tabs.length > 1) document.body.append(el('nav', { ariaLabel: 'Variants' }, ...tabs));
document.body.append(main);
show(0);
// A canvas keeps the colours that it was drawn in.
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => show(shown.at));
