import { ConfigError, invalid } from '../errors';
import { warn } from '../warn';
import { normalizeAddress } from './address';
import { andThen, type Eventually } from './eventually';
import type { Framework, Visit } from './framework';
import { parseBetween, type RequestOptions } from './options';

const warnedApps = new WeakSet<object>();

function parseSubnet(ipv6Subnet: unknown = 56): number {
  return parseBetween('ipv6Subnet', ipv6Subnet, 1, 128, 'With 128, each address counts by itself.');
}

/**
 * An address as the `ip` attribute spells it, for `peek`, `reset`, `block` or a `keyGenerator`: without port,
 * and IPv6 as its network. Pass the middleware's `ipv6Subnet` if you set one.
 */
export function ipKey(address: string | undefined, ipv6Subnet?: number): string {
  const key = normalizeAddress(address, parseSubnet(ipv6Subnet));
  if (key === undefined) throw invalid('address', address, "Pass an IP address such as '192.0.2.1'.");
  return key;
}

/** Makes the reader of the `ip` attribute. */
export function compileClientAddress<Args extends unknown[]>(
  framework: Framework<Args>,
  { ip, ipv6Subnet }: RequestOptions<Args>,
): (visit: Visit<Args>) => Eventually<string> {
  const subnet = parseSubnet(ipv6Subnet);

  function orSocketAddress(claimed: unknown, { req }: Visit<Args>): string {
    const address = normalizeAddress(claimed, subnet) ?? normalizeAddress(req.socket.remoteAddress, subnet);
    if (address !== undefined) return address;
    // A TCP socket without a peer was reset, and Node has yet to notice: this is a hang-up.
    if (req.socket.localAddress !== undefined) req.socket.destroy();
    throw new ConfigError(
      'Cannot work out the attribute "ip": the connection has no address, as on a Unix socket. ' +
        `Behind a proxy, ${framework.proxySetting}, or pass an "ip" callback.`,
    );
  }

  if (ip) return (visit) => andThen(ip(...visit.args), (claimed) => orSocketAddress(claimed, visit));
  return (visit) => {
    checkProxyTrust(framework, visit);
    return orSocketAddress(framework.address(visit.args), visit);
  };
}

function checkProxyTrust<Args extends unknown[]>(
  framework: Framework<Args>,
  { req, args }: Visit<Args>,
): void {
  const trust = framework.proxyTrust(args);
  if (trust === 'some') return;
  if (trust === 'all') {
    throw new ConfigError(
      'The app trusts every proxy hop, so a client can forge its address and escape its limit. ' +
        `Instead, ${framework.proxySetting}, or pass an "ip" callback.`,
    );
  }
  const { headers } = req;
  if (headers['x-forwarded-for'] === undefined && headers.forwarded === undefined) return;
  const app = framework.app(args);
  if (warnedApps.has(app)) return;
  warnedApps.add(app);
  warn(
    'A request carries a forwarded address, but the app trusts no proxy, so all clients behind one share a limit. ' +
      `If there is a proxy, ${framework.proxySetting}.`,
    { code: 'HEADGATE_UNTRUSTED_PROXY' },
  );
}
