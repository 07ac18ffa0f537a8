import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type App, BARE, EXPRESS_APPS, HTTP_LIMIT, KEY_HEADER, KOA_APPS } from '../contenders/apps';
import { Child } from '../harness/child';
import type { Figures } from '../harness/figures';
import type { Load, LoadRequest } from '../harness/http-load';
import { Meter, perCall } from '../harness/meter';
import { isHeadgate, type Scenario, type Target, type Turn } from '../harness/scenario';
import { SPEED_COLUMNS } from '../harness/throughput';
import { addresses } from '../harness/traffic';

const CONNECTIONS = 64;

/** A framework takes longer than a bare limiter to reach its full speed. */
const WARM_UP_FACTOR = 4;

/** The warm-up and the timed load may each abandon one request on a connection. */
const ABANDONED = 2;

async function measure(name: string, app: App, turn: Turn): Promise<Figures> {
  const all = addresses(10_000);
  const keys = Array.from({ length: CONNECTIONS }, (_, own) => all.filter((_, i) => i % CONNECTIONS === own));
  const audited = new Set(keys[0]);
  let arrived = 0;

  const listener = await app(turn);
  const server = createServer((req, res) => {
    if (audited.has(req.headers[KEY_HEADER] as string)) arrived++;
    listener(req, res);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

  const generator = new Child<LoadRequest, Load>(require.resolve('../harness/http-load'));
  const load = (seconds: number): Promise<Load> => generator.ask({ url, header: KEY_HEADER, keys, seconds });
  await load(turn.warmUpSeconds * WARM_UP_FACTOR);
  const [{ responses, seconds, ...figures }, usage] = await new Meter(turn).during(() => load(turn.seconds));
  await generator.end();

  if (name !== BARE) {
    let counted = 0;
    for (const key of audited) counted += HTTP_LIMIT - (await remaining(url, key));
    assert(counted <= arrived && counted >= arrived - ABANDONED, `${counted} of ${arrived} requests counted`);
  }
  return { ...perCall(usage, responses, seconds), ...figures };
}

/** What the headers of one more response say is left; NaN without them. */
async function remaining(url: string, key: string): Promise<number> {
  const response = await fetch(url, { headers: { [KEY_HEADER]: key } });
  await response.text();
  const { headers } = response;
  return Number(
    headers.get('ratelimit-remaining') ??
      headers.get('x-ratelimit-remaining') ??
      headers.get('ratelimit')?.match(/;r=(\d+)/)?.[1],
  );
}

function overHttp(framework: string, apps: Record<string, App>, shareOfBare: number): Scenario {
  const names = Object.keys(apps);
  const peers = names.filter((name) => name !== BARE && !isHeadgate(name));
  return {
    name: `http-${framework.toLowerCase()}`,
    title: `${framework} over HTTP`,
    work: "autocannon, in a process of its own, sends requests over 64 connections for 10,000 keys. All are allowed, and every limiter sends its headers. A decision here is a whole request, and Node CPU is the server's.",
    redis: 'single',
    columns: [...SPEED_COLUMNS, 'generatorPercent'],
    contenders: names.map((name) => ({ name, measure: (turn) => measure(name, apps[name], turn) })),
    targets: names
      .filter(isHeadgate)
      .flatMap((contender): Target[] => [
        { contender, figure: 'perSecond', versus: BARE, is: 'at least', bound: shareOfBare },
        ...peers.map((versus): Target => ({ contender, figure: 'perSecond', versus, is: 'above', bound: 1 })),
      ]),
  };
}

export const httpExpress = overHttp('Express', EXPRESS_APPS, 0.9);
export const httpKoa = overHttp('Koa', KOA_APPS, 0.8);
