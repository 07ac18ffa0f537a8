import assert from 'node:assert/strict';
import type { RequestListener } from 'node:http';
import { type App, EXPRESS_APPS, HTTP_LIMIT, KEY_HEADER, KOA_APPS } from '../contenders/apps';
import { NO_LIMITER } from '../contenders/gate';
import { reported } from '../contenders/listener';
import { FLEXIBLE } from '../contenders/peers';
import type { Figures } from '../harness/figures';
import { CONNECTIONS, measureOverHttp } from '../harness/http-turn';
import { isHeadgate, type Scenario, type Turn } from '../harness/scenario';
import { SPEED_COLUMNS } from '../harness/throughput';
import { addresses } from '../harness/traffic';

/** The warm-up and the timed load may each abandon one request on a connection. */
const ABANDONED = 2;

async function measure(name: string, app: App, turn: Turn): Promise<Figures> {
  const all = addresses(10_000);
  const keys = Array.from({ length: CONNECTIONS }, (_, own) => all.filter((_, i) => i % CONNECTIONS === own));
  const audited = new Set(keys[0]);
  let arrived = 0;

  const listener = await app(turn);
  const counting: RequestListener = (req, res) => {
    if (audited.has(req.headers[KEY_HEADER] as string)) arrived++;
    listener(req, res);
  };
  const { url, responses, figures } = await measureOverHttp(counting, { header: KEY_HEADER, keys }, turn);

  if (isHeadgate(name)) assert(reported.allowed >= responses, 'The listener missed decisions');
  if (name !== NO_LIMITER) {
    let counted = 0;
    for (const key of audited) counted += HTTP_LIMIT - (await remaining(url, key));
    assert(counted <= arrived && counted >= arrived - ABANDONED, `${counted} of ${arrived} requests counted`);
  }
  return figures;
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

function overHttp(framework: string, apps: Record<string, App>): Scenario {
  return {
    name: `http-${framework.toLowerCase()}`,
    title: `${framework} over HTTP`,
    redis: 'single',
    columns: [...SPEED_COLUMNS, 'generatorPercent'],
    reference: FLEXIBLE,
    contenders: Object.entries(apps).map(([name, app]) => ({
      name,
      measure: (turn) => measure(name, app, turn),
    })),
  };
}

export const httpExpress = overHttp('Express', EXPRESS_APPS);
export const httpKoa = overHttp('Koa', KOA_APPS);
