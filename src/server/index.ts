export { ServerError } from './errors.js';
export type { Logger, ServerOptions } from './options.js';
export { type RunningServer, startServer } from './start-server.js';
export type { Zone } from './zone/zone.js';
