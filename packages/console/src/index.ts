export type { Authorization, ConsoleOptions } from './options';
export { type ConsoleHandler, createConsole } from './server/handler';
