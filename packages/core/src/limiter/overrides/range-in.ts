import { type AddressRange, parseRange } from '../../values/address-range';
import type { Override } from './types';

export function rangeIn({ ip }: Override['match']): AddressRange | undefined {
  return ip === undefined ? undefined : parseRange(ip);
}
