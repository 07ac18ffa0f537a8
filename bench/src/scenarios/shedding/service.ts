import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import express, { type RequestHandler } from 'express';
import pLimit from 'p-limit';
import { SHEDDERS } from '../../contenders/shedders';
import { Child } from '../../harness/child';
import type { OpenLoad, PlannedRequest, Reply } from '../../harness/open-load';

const CPU_MS = 5;
const POOL_SIZE = 10;
export const QUERY_MS = 50;

const WARM_UP_REQUESTS = 600;
/** Capacity is the best pace of this many answers in a row, so that a disturbance does not lower it. */
const TIMED_REQUESTS = 60;
const CAPACITY_REQUESTS = 140;
const AT_ONCE = 20;

export interface SetUp {
  /** Ends the name of a scenario. */
  name: string;
  title: string;
  bottleneck: 'cpu' | 'pool';
  keepAlive: boolean;
}

export type Outcome = PlannedRequest & Reply;

export function blockFor(ms: number): void {
  for (const end = performance.now() + ms; performance.now() < end;);
}

/** An Express app behind one contender, and the process that sends it requests. */
export class Service {
  queryMs = QUERY_MS;
  /** Answers a second on `/work`, without a shedder and without overload. */
  capacity = 0;
  /** How often `/work` has done its work. */
  private worked = 0;
  private shedder: RequestHandler = (_req, _res, next) => next();
  private readonly pool = pLimit(POOL_SIZE);
  private readonly client = new Child<OpenLoad, Reply[]>(require.resolve('../../harness/open-load'));
  private port = 0;

  private constructor(private readonly setUp: SetUp) {}

  static async start(setUp: SetUp, contender: string): Promise<Service> {
    const service = new Service(setUp);
    await service.listen();
    await service.sendInTurn('/fast', WARM_UP_REQUESTS);
    const times = await service.sendInTurn('/work', CAPACITY_REQUESTS);
    const spansMs = times.slice(TIMED_REQUESTS).map((time, index) => time - times[index]);
    service.capacity = (TIMED_REQUESTS * 1000) / Math.min(...spansMs.slice(AT_ONCE));
    service.shedder = await SHEDDERS[contender]();
    await service.sendInTurn('/fast', WARM_UP_REQUESTS);
    return service;
  }

  /** Sends the requests at their times, and ends the client. */
  async offer(planned: PlannedRequest[]): Promise<Outcome[]> {
    const requests = planned.toSorted((a, b) => a.atMs - b.atMs);
    this.worked = 0;
    const replies = await this.client.ask({ port: this.port, keepAlive: this.setUp.keepAlive, requests });
    await this.client.end();
    const outcomes = requests.map((request, index) => ({ ...request, ...replies[index] }));
    assert.deepEqual(outcomes.filter(({ status }) => ![0, 200, 503].includes(status)).slice(0, 1), []);
    const served = outcomes.filter(({ path, status }) => path === '/work' && status === 200);
    assert(served.length <= this.worked, 'Some answers came without the work');
    return outcomes;
  }

  private async sendInTurn(path: string, count: number): Promise<number[]> {
    const requests = Array.from({ length: count }, () => ({ atMs: 0, path, user: 'nobody' }));
    const { port, setUp } = this;
    const replies = await this.client.ask({ port, keepAlive: setUp.keepAlive, requests, atOnce: AT_ONCE });
    assert(path === '/fast' || replies.every(({ status }) => status === 200));
    return replies.map(({ latencyMs }) => latencyMs);
  }

  private async listen(): Promise<void> {
    const server = express()
      .use((req, res, next) => this.shedder(req, res, next))
      .get('/work', async (_req, res) => {
        if (this.setUp.bottleneck === 'cpu') blockFor(CPU_MS);
        else await this.pool(() => sleep(this.queryMs));
        this.worked++;
        res.send('ok');
      })
      .get('/fast', (_req, res) => void res.send('ok'))
      .get('/slow/:ms', (req, res) => void setTimeout(() => res.send('ok'), Number(req.params.ms)))
      .get('/stream', (_req, res) => {
        const timer = setInterval(() => res.write('tick\n'), 200);
        res.on('close', () => clearInterval(timer)).write('tick\n');
      })
      .listen(0, '127.0.0.1');
    await once(server, 'listening');
    this.port = (server.address() as AddressInfo).port;
  }
}
