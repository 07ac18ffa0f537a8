import { setTimeout as sleep } from 'node:timers/promises';
import { RATE_LIMIT_REDIS } from '../../contenders/peers';
import { Child } from '../../harness/child';
import { type Figures, quantile } from '../../harness/figures';
import type { Contender, Scenario, Turn } from '../../harness/scenario';
import type { LimiterName } from './limiters';
import { Link } from './link';
import type { ServiceRequest } from './service';

const [NEAR_MS, FAR_MS] = [1, 20];
const WARM_UP_CALLS = 300;
const BUSY_SAMPLES = 11;
const PING_SAMPLES = 5;
const PAUSE_MS = 2500;

interface Sample {
  ms: number;
  roundTrips: number;
}

/** A process of its own, behind a link of its own. */
interface Service {
  /** Makes calls with the link's delay turned off, so that many take little time. */
  warmUp(calls: number): Promise<void>;
  /** The medians of that many actions, one after another. */
  time(action: ServiceRequest['action'], count: number): Promise<Sample>;
  end(): Promise<void>;
}

async function startService(turn: Turn, limiter: LimiterName, roundTripMs: number): Promise<Service> {
  const link = new Link();
  const servers = [{ ...turn.servers[0], url: await link.leadTo(turn.servers[0].url) }];
  const child = new Child<ServiceRequest, number>(require.resolve('./service'));
  const ask = (action: ServiceRequest['action']): Promise<number> =>
    child.ask({ action, limiter, turn: { ...turn, servers } });
  await ask('load');
  link.roundTripMs = roundTripMs;
  return {
    async warmUp(calls) {
      link.roundTripMs = 0;
      while (calls-- > 0) await ask('call');
      link.roundTripMs = roundTripMs;
    },
    async time(action, count) {
      const [times, trips]: number[][] = [[], []];
      while (times.length < count) {
        const before = link.roundTrips;
        times.push(await ask(action));
        trips.push(link.roundTrips - before);
      }
      return { ms: quantile(times, 0.5), roundTrips: quantile(trips, 0.5) };
    },
    end: () => child.end(),
  };
}

/** Puts the services into the state to be measured, and returns how many calls can be timed in it. */
type Prepare = (services: Service[]) => Promise<number>;

const busy: Prepare = async (services) => {
  await Promise.all(services.map((service) => service.warmUp(WARM_UP_CALLS)));
  return BUSY_SAMPLES;
};

const quiet: Prepare = async (services) => {
  await busy(services);
  await sleep(PAUSE_MS);
  return 1;
};

const unused: Prepare = async () => 1;

function contender(name: string, limiter: LimiterName, prepare: Prepare): Contender {
  async function measure(turn: Turn): Promise<Figures> {
    const services = await Promise.all([NEAR_MS, FAR_MS].map((ms) => startService(turn, limiter, ms)));
    const count = await prepare(services);
    const [near, far] = [await services[0].time('call', count), await services[1].time('call', count)];
    const nearPingMs = (await services[0].time('ping', PING_SAMPLES)).ms;
    const farPingMs = (await services[1].time('ping', PING_SAMPLES)).ms;
    await Promise.all(services.map((service) => service.end()));
    const { roundTrips, ms: farMs } = far;
    return { roundTrips, nearMs: near.ms, farMs, farInPings: farMs / farPingMs, nearPingMs, farPingMs };
  }
  return { name, measure };
}

/** A new process joins a service that is running already, so Redis has its scripts. */
function joining(name: string, limiter: LimiterName): Contender {
  async function fill(turn: Turn): Promise<void> {
    const earlier = await startService(turn, limiter, 0);
    await earlier.warmUp(WARM_UP_CALLS);
    await earlier.end();
  }
  return { ...contender(name, limiter, unused), fill };
}

export const latencyBusy: Scenario = {
  name: 'latency-busy',
  title: 'A busy process',
  redis: 'single',
  columns: ['roundTrips', 'nearMs', 'farMs', 'farInPings', 'nearPingMs', 'farPingMs'],
  contenders: [contender(RATE_LIMIT_REDIS, 'peer', busy), contender('Headgate', 'headgate', busy)],
};

export const latencyQuiet: Scenario = {
  ...latencyBusy,
  name: 'latency-quiet',
  title: 'A quiet process',
  contenders: [contender(RATE_LIMIT_REDIS, 'peer', quiet), contender('Headgate', 'headgate', quiet)],
};

export const latencyNew: Scenario = {
  ...latencyBusy,
  name: 'latency-new',
  title: 'A new process',
  contenders: [
    joining(RATE_LIMIT_REDIS, 'peer'),
    joining('Headgate', 'headgate'),
    joining('Headgate, given a URL', 'headgateByUrl'),
  ],
};

export const latencySharded: Scenario = {
  ...latencyBusy,
  name: 'latency-sharded',
  title: 'Two subjects, sharded',
  redis: 'sharded',
  contenders: [
    contender(RATE_LIMIT_REDIS, 'peerTwoSubjects', busy),
    contender('Headgate', 'headgateTwoSubjects', busy),
  ],
};
