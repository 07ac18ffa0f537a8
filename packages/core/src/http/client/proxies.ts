// Finds proxy settings that would merge or split clients. Under the right settings, nothing that a client on the
// internet writes into a header makes these checks throw.
import { ConfigError } from '../../errors';
import { parseBetween } from '../../values/count';
import { warn } from '../../warn';
import type { ClientReader } from '../framework';
import type { RuntimeRequest } from '../runtime';
import { isInternal, normalizeAddress } from '../../values/address';

/** No real chain of proxies is longer, so an app that trusts more hops trusts what its clients write. */
const MAX_PROXY_HOPS = 10;

/** Addresses reserved for documentation, which no list of real proxies holds. */
const STRANGERS = ['203.0.113.254', '2001:db8:ffff::fffe'];

const CDN_HEADERS = ['cf-connecting-ip', 'true-client-ip', 'fastly-client-ip'];
/** Headers in which proxies name the client. Those that tend to come from further out are first. */
const CLIENT_HEADERS = [...CDN_HEADERS, 'x-forwarded-for', 'forwarded', 'x-real-ip'];

const warnedApps = new WeakSet<object>();

/** For how many hops a framework's test of trust accepts a stranger. The first hop is 0. */
export function countTrustedHops(trusts: (address: string, hop: number) => boolean): number {
  let hops = 0;
  while (hops <= MAX_PROXY_HOPS && STRANGERS.some((stranger) => trusts(stranger, hops))) hops++;
  return hops;
}

/** Reads the client's address by the option `trustProxy`, for a framework that has no such setting of its own. */
export function trustProxies<Args extends unknown[]>(
  trustProxy: unknown = 0,
  readForwardedFor: (args: Args) => string | null | undefined,
  readPeer?: (args: Args) => string | undefined,
): Pick<ClientReader<Args>, 'proxySetting' | 'app' | 'trustedHops' | 'forwardedHops' | 'address'> {
  const fix = 'That is how many proxies a request passes.';
  const hops = parseBetween('trustProxy', trustProxy, 0, MAX_PROXY_HOPS, fix);

  /** The forwarded addresses that are trusted, furthest first. */
  function forwarded(args: Args): string[] {
    const header = hops > 0 && readForwardedFor(args);
    return header ? header.split(',').slice(-hops) : [];
  }

  return {
    proxySetting:
      'set the option trustProxy to the number of proxies in front of the app, as in trustProxy: 1',
    // A request does not show its app, and proxies are trusted for each middleware.
    app: () => forwarded,
    trustedHops: () => hops,
    forwardedHops: (args) => forwarded(args).length,
    address: (args) => forwarded(args)[0]?.trim() ?? readPeer?.(args),
  };
}

/** Throws if the app trusts more hops than there are, so that the client at `address` could claim another. */
export function checkNotForgeable(framework: ClientReader, { args }: RuntimeRequest, address?: string): void {
  const trusted = framework.trustedHops(args);
  if (trusted <= 1) return;
  let fault = 'The app trusts every proxy hop, or more than any real chain has';
  if (trusted <= MAX_PROXY_HOPS) {
    // Health checks and calls from inside may rightly skip some of the proxies, or all.
    const passed = framework.forwardedHops(args);
    if (passed === 0 || passed >= trusted || address === undefined || isInternal(address)) return;
    fault = `The app trusts ${trusted} proxy hops, but a request came through ${passed}`;
  }
  throw new ConfigError(
    `${fault}, so a client can forge its address and escape its limit. ` +
      `Instead, ${framework.proxySetting}, or pass an "ip" callback.`,
  );
}

/**
 * Throws if `address` is an internal proxy's, which a header naming another client shows. A public address may be
 * the client's own proxy, or the header may be a lie, so there it only warns, once.
 */
export function checkNotProxy(
  framework: ClientReader,
  request: RuntimeRequest,
  address: string,
  ipv6Subnet: number,
): void {
  const header = clientHeaderOf(request);
  if (header === undefined) return;
  const value = request.header(header);
  if (value === address) return;
  const client = normalizeAddress(String(value).split(',', 1)[0], ipv6Subnet);
  if (client === undefined || client === address) return;

  const fix =
    header === 'x-forwarded-for'
      ? framework.proxySetting
      : `have the proxy send X-Forwarded-For and ${framework.proxySetting}, or read ${header} in an "ip" callback`;
  const message =
    `A request counts as ${address}, but its ${header} header names another client, ` +
    `so all clients behind that proxy would share a limit. If the proxy is yours, ${fix}.`;
  if (isInternal(address)) {
    throw new ConfigError(`${message} If not, pass an "ip" callback that returns socket.remoteAddress.`);
  }
  const app = framework.app(request.args);
  if (warnedApps.has(app)) return;
  if (!CDN_HEADERS.includes(header) && address !== normalizeAddress(request.peerAddress(), ipv6Subnet))
    return;
  warnedApps.add(app);
  warn(message, { code: 'HEADGATE_UNTRUSTED_PROXY' });
}

function clientHeaderOf(request: RuntimeRequest): string | undefined {
  for (const name of CLIENT_HEADERS) if (request.header(name) !== undefined) return name;
  return undefined;
}
