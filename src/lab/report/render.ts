import { withDistinctNames } from '../findings/variant-results.js';
import type { Study } from '../study/results.js';
import { clockTime, counted } from '../wording.js';
import { comparisonView } from './comparison-view.js';
import type { ReportPage } from './page.js';
import { variantView } from './variant-view.js';

/** The tag in the built page into which the report's JSON is inserted. */
const DATA_TAG = '<script type="application/json" id="report">';

function pageOf(study: Study): ReportPage {
  const { variants, duration, near, bot } = study;
  const sources = variants.map((variant, color) => ({
    ...variant,
    pack: withDistinctNames(variant.pack),
    color,
    duration,
    near,
  }));
  const views = variants.map((variant, at) => variantView(variant, sources[at]));
  const seeds = variants[0].runs.map(({ seed }) => seed);
  const names = [...new Set(variants.map(({ pack }) => pack.name))];
  const facts = [
    `the ${bot} bot`,
    `${counted(seeds.length, 'run')} of ${clockTime(duration)}${variants.length > 1 ? ' each' : ''}`,
    seeds.length > 1 ? `seeds ${seeds[0]} to ${seeds.at(-1)}` : `seed ${seeds[0]}`,
  ];
  if (variants.length === 1 && variants[0].label !== names[0]) facts.push(variants[0].label);
  return {
    title: names.reverse().join(' against '),
    facts,
    views: variants.length > 1 ? [comparisonView(study, sources), ...views] : views,
  };
}

/** A study as one HTML page that needs no network. For Node: it reads the page from this package. */
export function renderReport(study: Study): string {
  // Loaded at run time rather than imported, so that browser bundlers do not try to resolve a Node module.
  const { readFileSync } = process.getBuiltinModule('node:fs');
  const html = readFileSync(new URL(import.meta.resolve('../../report/index.html')), 'utf8');
  const short = (_: string, value: unknown): unknown =>
    typeof value === 'number' && Math.abs(value) < 1000 ? Number(value.toPrecision(6)) : value;
  // Escape every `<`, so that no name in a pack can close the script tag or open an HTML comment.
  const data = JSON.stringify(pageOf(study), short).replaceAll('<', '\\u003c');
  return html.replace(DATA_TAG, () => DATA_TAG + data);
}
