// The entry `@headgate/core/operator`: what the console and the command are built on.
export { parseAuthorship } from '../limiter/overrides/parse';
export type * from '../limiter/overrides/types';
export type * from '../limiter/traffic/types';
export { checkAccountRecord } from '../rules/quota-packs/backup/parse-record';
export { readTypedValue, showValue, spellOut } from '../values/shown-values';
export { type AddressRange, overlaps, parseRange } from '../values/address-range';
export { parseDuration } from '../values/duration';
export type * from './erase/types';
export type * from './migrate/types';
export { parseAccount } from './subjects';
export type { SweepOptions } from './sweep';
export { createOperator } from './operator';
export type * from './types';
