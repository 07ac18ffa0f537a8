// How to read an Express request, for the Express adapter and for NestJS on that platform.
import { ConfigError } from '../../errors';
import type { Decision } from '../../model/decision';
import { countTrustedHops } from '../client/proxies';
import { userPlacesOn } from '../client/user-places';
import type { Framework } from '../framework';
import { shareHiddenClasses } from './express-shapes';

type TrustFunction = (address: string, hop: number) => boolean;

/** What is read of Express's `req`. */
export interface ExpressRequest {
  readonly app: { readonly settings: { 'trust proxy'?: unknown; 'trust proxy fn': TrustFunction } };
  readonly ip: string | undefined;
  readonly ips: readonly string[];
  readonly baseUrl: string;
  readonly path: string;
  readonly res?: object;
  rateLimit?: Decision;
}

const hopCounts = new WeakMap<TrustFunction, number>();

/** All of Express's `Framework` that does not depend on who declares the routes and sends the responses. */
export const expressHost: Omit<Framework<[req: ExpressRequest, res: unknown]>, 'template' | 'send'> = {
  proxySetting:
    "set 'trust proxy' to the number of proxies in front of the app, as in app.set('trust proxy', 1)",
  app: ([req]) => req.app,
  trustedHops: ([req]) => trustedHopsOf(req.app),
  forwardedHops: ([req]) => req.ips.length,
  address: ([req]) => req.ip,
  userPlaces: userPlacesOn('req'),
  path: ([req]) => req.baseUrl + req.path,
  prepare: ([req]) => shareHiddenClasses(req),
  locals: ([req]) => req,
  expose: ([req], decision) => void (req.rateLimit = decision),
  awaitsHandler: () => false,
};

/** For how many hops the app trusts a stranger, however its `trust proxy` setting is spelled. */
function trustedHopsOf({ settings }: ExpressRequest['app']): number {
  const setting = settings['trust proxy'];
  if (!setting) return 0;
  const trusts = settings['trust proxy fn'];
  let hops = hopCounts.get(trusts);
  if (hops === undefined) {
    refuseNumberAsText(setting);
    hopCounts.set(trusts, (hops = countTrustedHops(trusts)));
  }
  return hops;
}

function refuseNumberAsText(setting: unknown): void {
  if (typeof setting === 'number' || !/^\s*[1-9]\d*\s*$/.test(String(setting))) return;
  throw new ConfigError(
    `'trust proxy' is the text '${setting}', which Express reads as an address, so all clients would share a limit. ` +
      `Pass a number, as in app.set('trust proxy', Number(process.env.TRUST_PROXY)).`,
  );
}
