// The entry `@headgate/core/operator`: what the console and the command are built on.
export type * from '../limiter/overrides/types';
export type * from '../limiter/traffic/types';
export { maskCredential } from '../values/credentials';
export { createOperator } from './operator';
export type * from './types';
