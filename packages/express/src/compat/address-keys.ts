import { isIP } from 'node:net';
import { ConfigError } from '@headgate/core';
import { ipKey, NodeRequest } from '@headgate/core/http';
import { compileClientAddress } from '@headgate/core/internal';
import type { Request } from 'express';
import { express } from '../framework';
import { DEFAULT_IPV6_SUBNET, WHOLE_ADDRESS } from './key-format';
import type { Options, ValueDeterminingMiddleware } from './types';

type KeyOptions = Pick<Options, 'ip' | 'ipv6Subnet'>;

/** The key for an address: IPv4 as it is, and IPv6 as its network. Anything else comes back unchanged. */
export function ipKeyGenerator(ip: string, ipv6Subnet: number | false = DEFAULT_IPV6_SUBNET): string {
  if (!isIP(ip)) return ip;
  return ipv6Subnet ? ipKey(ip, Number(ipv6Subnet)) : withoutPrefixLength(ipKey(ip, WHOLE_ADDRESS));
}

/** Makes the default `keyGenerator`. It rejects where the app's proxy settings would merge or split clients. */
export function compileAddressKey({ ip, ipv6Subnet }: KeyOptions): ValueDeterminingMiddleware<string> {
  const readAddress = compileClientAddress(express, { ip, ipv6Subnet: WHOLE_ADDRESS });
  return async (req, res) => {
    if (!req.app && !ip) {
      throw new ConfigError(
        'This request did not come through Express, so it has no ip. Pass a keyGenerator.',
      );
    }
    const address = await readAddress(new NodeRequest(req, res, false, req, res));
    if (isIP(address)) return address;
    const subnet = typeof ipv6Subnet === 'function' ? await ipv6Subnet(req, res) : ipv6Subnet;
    return ipKeyGenerator(withoutPrefixLength(address), subnet);
  };
}

/** Whether an app's own key is nothing but `req.ip`, and so depends on the proxy settings as the default key does. */
export function isRequestAddress(key: unknown, req: Request): boolean {
  const { ip } = req;
  return ip !== undefined && req.app !== undefined && (key === ip || key === ipKeyGenerator(ip));
}

function withoutPrefixLength(key: string): string {
  return key.split('/')[0];
}
