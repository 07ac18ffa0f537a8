import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Child } from './child';
import type { Figures } from './figures';
import type { Load, LoadRequest } from './http-load';
import { Meter, perCall } from './meter';
import type { Turn } from './scenario';

export const CONNECTIONS = 64;

/** A framework takes longer than a bare limiter to reach its full speed. */
const WARM_UP_FACTOR = 2;

/** Serves `listener`, warms it up, and measures it under load from another process. The server stays up afterwards. */
export async function measureOverHttp(
  listener: RequestListener,
  clients: Pick<LoadRequest, 'header' | 'keys'>,
  turn: Turn,
): Promise<{ url: string; responses: number; figures: Figures }> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

  const generator = new Child<LoadRequest, Load>(require.resolve('./http-load'));
  const load = (seconds: number): Promise<Load> => generator.ask({ url, ...clients, seconds });
  await load(turn.warmUpSeconds * WARM_UP_FACTOR);
  const [{ responses, seconds, ...figures }, usage] = await new Meter(turn).during(() => load(turn.seconds));
  await generator.end();
  return { url, responses, figures: { ...perCall(usage, responses, seconds), ...figures } };
}
