// The data that the report page draws. The lab does all the arithmetic and wording, and every string is plain text.

/** One line of a `LinesPanel`, with a value for each of its `times`. */
export interface Line {
  label: string;
  /** An index into the page's palette. */
  color: number;
  values: number[];
  band?: { low: number[]; high: number[] };
}

/** Lines over the time of a run. */
export interface LinesPanel {
  kind: 'lines';
  duration: number;
  /** The seconds of each point, and what to call that moment. */
  times: number[];
  moments: string[];
  lines: Line[];
  /** The times, in seconds, at which to draw vertical lines. */
  marks: number[];
  /** A value at which to draw a horizontal line, such as a capacity. */
  level?: number;
  /** True if the values are percentages of the runs, which fall in steps. */
  shares?: boolean;
}

/** A value with its range, on a scale from 0 to 1 of the gauge's width. */
export interface Gauge {
  label: string;
  detail?: string;
  text: string;
  subtext?: string;
  value: number;
  range?: [low: number, high: number];
  /** If this is given, the value is drawn as a dot, with a tick here to compare it with. Otherwise it is a bar. */
  mark?: number;
  color?: number;
  tone?: 'strong' | 'faint';
}

export interface GaugesPanel {
  kind: 'gauges';
  gauges: Gauge[];
}

export interface TablePanel {
  kind: 'table';
  head: string[];
  rows: string[][];
}

/** Where enemies and the bot died, over the walls and the spawn points. */
export interface MapPanel {
  kind: 'map';
  grid?: { cell: number; x: number; y: number; rows: readonly string[] };
  /** The side of a square in which deaths are counted. */
  square: number;
  homes: { x: number; y: number; label: string }[];
  enemies: [x: number, y: number, count: number][];
  bot: [x: number, y: number, count: number][];
}

/** One card of a report. */
export type Panel = { title: string; note: string; wide?: boolean } & (
  | LinesPanel
  | GaugesPanel
  | TablePanel
  | MapPanel
);

/** One tab of a report: a variant, or the comparison of them all. */
export interface View {
  label: string;
  color?: number;
  findings: string[];
  /** How to read the findings' figures. */
  key: string;
  gates: { expression: string; outcome: 'passed' | 'failed' | 'undecided'; message: string }[];
  tiles: { label: string; value: string; range: string }[];
  sections: { title: string; panels: Panel[] }[];
}

/** All that a report shows, as its HTML file holds it in JSON. */
export interface ReportPage {
  title: string;
  facts: string[];
  views: View[];
}
