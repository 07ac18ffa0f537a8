// How to read an Express request, for the Express adapter and for NestJS on that platform.
import { ConfigError } from '../../errors';
import type { Decision } from '../../model/decision';
import { countTrustedHops } from '../client/proxies';
import { userPlacesOn } from '../client/user-places';
import type { Framework } from '../framework';

/** What is read of Express's `req`. */
export interface ExpressRequest {
  readonly app: { get(setting: 'trust proxy'): unknown };
  readonly ip: string | undefined;
  readonly ips: readonly string[];
  readonly baseUrl: string;
  readonly path: string;
  rateLimit?: Decision;
}

const hopCounts = new WeakMap<object, { readonly setting: unknown; readonly hops: number }>();

/** All of Express's `Framework` that does not depend on who declares the routes and sends the responses. */
export const expressHost: Omit<Framework<[req: ExpressRequest, res: unknown]>, 'template' | 'send'> = {
  proxySetting:
    "set 'trust proxy' to the number of proxies in front of the app, as in app.set('trust proxy', 1)",
  app: ([req]) => req.app,
  trustedHops: ([req]) => trustedHopsOf(req),
  forwardedHops: ([req]) => req.ips.length,
  address: ([req]) => req.ip,
  userPlaces: userPlacesOn('req'),
  path: ([req]) => req.baseUrl + req.path,
  locals: ([req]) => req,
  expose: ([req], decision) => void (req.rateLimit = decision),
  awaitsHandler: () => false,
};

/** For how many hops the app trusts a stranger, found by asking what it makes of a request that came through some. */
function trustedHopsOf(req: ExpressRequest): number {
  const { app } = req;
  const setting = app.get('trust proxy');
  if (!setting) return 0;
  const known = hopCounts.get(app);
  if (known?.setting === setting) return known.hops;
  refuseNumberAsText(setting);
  const hops = countTrustedHops((stranger, hop) => {
    const headers = { 'x-forwarded-for': `${stranger},`.repeat(hop) + stranger };
    const socket = { remoteAddress: stranger };
    const { ips }: ExpressRequest = Object.create(Object.getPrototypeOf(req), {
      headers: { value: headers },
      socket: { value: socket },
    });
    return ips.length > hop;
  });
  hopCounts.set(app, { setting, hops });
  return hops;
}

function refuseNumberAsText(setting: unknown): void {
  if (typeof setting === 'number' || !/^\s*[1-9]\d*\s*$/.test(String(setting))) return;
  throw new ConfigError(
    `'trust proxy' is the text '${setting}', which Express reads as an address, so all clients would share a limit. ` +
      `Pass a number, as in app.set('trust proxy', Number(process.env.TRUST_PROXY)).`,
  );
}
