import { ConfigError, invalid } from '../../errors';
import { parseBetween } from '../../values/count';
import type { ClientReader } from '../framework';
import type { MaybePromise } from '../../values/maybe-promise';
import { andThen } from './and-then';
import type { ClientOptions } from '../options';
import type { RuntimeRequest } from '../runtime';
import { normalizeAddress } from '../../values/address';
import { checkNotForgeable, checkNotProxy } from './proxies';

/** What proxies write for a client that they cannot name (RFC 7239), or blank text. */
const NO_ADDRESS = /^\s*(?:unknown\s*)?$/i;
/** An `ip` callback may return the result of `ipKey`, which for IPv6 is a network. */
const IPV6_PREFIX_LENGTH = /^([\da-f]*:[\da-f:]+)\/\d{1,3}$/;

export function parseSubnet(ipv6Subnet: unknown = 56): number {
  return parseBetween('ipv6Subnet', ipv6Subnet, 1, 128, 'With 128, each address counts by itself.');
}

/**
 * An address in the form of the `ip` attribute, for a key that is made of an address and more: without port,
 * and IPv6 as its network. Pass the middleware's `ipv6Subnet` if you set one.
 */
export function ipKey(address: string | undefined, ipv6Subnet?: number): string {
  const key = normalizeAddress(address, parseSubnet(ipv6Subnet));
  if (key === undefined) throw invalid('address', address, "Pass an IP address such as '192.0.2.1'.");
  return key;
}

/** Makes the reader of the `ip` attribute. */
export function compileClientAddress<Args extends unknown[]>(
  framework: ClientReader<Args>,
  { ip, ipv6Subnet }: ClientOptions<Args>,
): (request: RuntimeRequest<Args>) => MaybePromise<string> {
  const subnet = parseSubnet(ipv6Subnet);

  function fromFramework(request: RuntimeRequest<Args>): string {
    const claimed = framework.address(request.args);
    const address = normalizeAddress(claimed, subnet) ?? normalizeAddress(request.peerAddress(), subnet);
    // An app with an `ip` callback may trust every hop for other ends. A direct request claims nothing there.
    if (!ip || claimed !== request.peerAddress()) checkNotForgeable(framework, request, address);
    if (address === undefined) {
      const { noAddress = 'the connection has no address, as on a Unix socket.', proxySetting } = framework;
      throw new ConfigError(
        `Cannot work out the attribute "ip": ${noAddress} Behind a proxy, ${proxySetting}, or pass an "ip" callback.`,
      );
    }
    checkNotProxy(framework, request, address, subnet);
    return address;
  }

  function fromCallback(result: unknown, request: RuntimeRequest<Args>): string {
    const text = typeof result === 'string' ? result.replace(IPV6_PREFIX_LENGTH, '$1') : undefined;
    const address = normalizeAddress(text, subnet);
    if (address !== undefined) return address;
    if (
      !result ||
      (text !== undefined && NO_ADDRESS.test(text)) ||
      result === framework.address(request.args)
    )
      return fromFramework(request);
    const fix = text?.includes(',')
      ? `For a list that proxies add to, drop "ip" and ${framework.proxySetting}.`
      : 'To count by anything else, such as a hash of the address, return that from "keyGenerator".';
    throw invalid('result of ip', result, `Return one address, as text. ${fix}`);
  }

  if (!ip) return fromFramework;
  return (request) => andThen(ip(...request.args), (result) => fromCallback(result, request));
}
