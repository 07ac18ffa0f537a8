export type * from '../limiter/overrides/types';
export type * from '../limiter/traffic/types';
export type * from './types';
