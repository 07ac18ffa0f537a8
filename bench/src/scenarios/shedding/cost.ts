import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express from 'express';
import { HEADGATE_SHEDDER, NO_SHEDDER, SHEDDERS } from '../../contenders/shedders';
import { Child } from '../../harness/child';
import type { Figures } from '../../harness/figures';
import type { Load, LoadRequest } from '../../harness/http-load';
import { Meter, perCall } from '../../harness/meter';
import type { Scenario, Turn } from '../../harness/scenario';

const CONNECTIONS = 64;
const WARM_UP_FACTOR = 4;

async function measure(contender: string, turn: Turn): Promise<Figures> {
  const app = express().get('/', await SHEDDERS[contender](), (_req, res) => void res.send('ok'));
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const keys = Array.from({ length: CONNECTIONS }, (_, index) => [`u${index}`]);

  const generator = new Child<LoadRequest, Load>(require.resolve('../../harness/http-load'));
  const load = (seconds: number): Promise<Load> => generator.ask({ url, header: 'x-user', keys, seconds });
  await load(turn.warmUpSeconds * WARM_UP_FACTOR);
  const [{ responses, seconds }, usage] = await new Meter(turn).during(() => load(turn.seconds));
  await generator.end();
  return perCall(usage, responses, seconds);
}

/** What a shedder costs a handler that does nothing. A single refusal fails the turn. */
export const shedCost: Scenario = {
  name: 'shed-cost',
  title: 'An empty handler',
  redis: 'none',
  columns: ['perSecond', 'nodeCpuUs'],
  reference: NO_SHEDDER,
  contenders: [NO_SHEDDER, HEADGATE_SHEDDER].map((name) => ({
    name,
    measure: (turn) => measure(name, turn),
  })),
};
