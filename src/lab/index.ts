export type { AsyncBot, Bot } from './bots/bot.js';
export { type BotName, bots } from './bots/index.js';
export { LabError } from './error.js';
export * from './recording/index.js';
export type {
  Gauge,
  GaugesPanel,
  Line,
  LinesPanel,
  MapPanel,
  Panel,
  ReportPage,
  TablePanel,
  View,
} from './report/page.js';
export { renderReport } from './report/render.js';
export type { Death, DeathPlace, DetailedRun, Run, Timeline, TypeTally } from './run/results.js';
export { type RunOptions, simulate } from './simulate.js';
export type { MeasureName } from './study/measures.js';
export type { Gate, MeasuredDifference, Study, Variant } from './study/results.js';
export type { PairedEstimate, Spread, Statistic } from './study/statistics.js';
export { type StudyOptions, study } from './study/study.js';
