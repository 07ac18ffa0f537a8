// The entry `@headgate/core/operator`: what the console and the command are built on.
export type * from '../limiter/overrides/types';
export type * from '../limiter/traffic/types';
export type * from './erase/types';
export type * from './migrate/types';
export { createOperator } from './operator';
export type { SweepOptions } from './sweep';
export type * from './types';
