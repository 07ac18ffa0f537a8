import { isIP } from 'node:net';

export const DEFAULT_IPV6_SUBNET = 56;
export const WHOLE_ADDRESS = 128;

/** What the engine must know of a limiter's keys to find a client by its address. */
export type KeyFormat = Readonly<{ ipv6Subnet: number; hasOwnKeys: boolean }>;

/** For keys that may be anything. Each IPv6 address among them counts by itself. */
export const OWN_KEYS: KeyFormat = { ipv6Subnet: WHOLE_ADDRESS, hasOwnKeys: true };

export function keyFormatOf({
  keyGenerator,
  ipv6Subnet = DEFAULT_IPV6_SUBNET,
}: {
  keyGenerator?: unknown;
  ipv6Subnet?: unknown;
}): KeyFormat {
  if (keyGenerator || typeof ipv6Subnet === 'function') return OWN_KEYS;
  return { ipv6Subnet: Number(ipv6Subnet || WHOLE_ADDRESS), hasOwnKeys: false };
}

/** Whether the key is a network of a size that the limiter does not count by. The engine would reject it. */
export function isOtherNetwork(key: unknown, { ipv6Subnet, hasOwnKeys }: KeyFormat): boolean {
  if (hasOwnKeys || typeof key !== 'string') return false;
  const [address, prefixLength = ipv6Subnet] = key.split('/');
  return isIP(address) !== 0 && ![ipv6Subnet, WHOLE_ADDRESS].includes(Number(prefixLength));
}
