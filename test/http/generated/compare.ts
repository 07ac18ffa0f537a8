// Generated apps run with and without a limiter that never refuses. Nothing but its headers may differ.
import {
  circuitBreaker,
  concurrency,
  createLimiter,
  loadShedder,
  memoryStore,
  quotaPacks,
  slidingWindow,
} from '@headgate/core';
import { EFFORT, SEED } from '../../support/seeds';
import { type Store, useRedis } from '../../support/stores';
import { until } from '../../support/until';
import { type Build, FRAMEWORKS } from './apps';
import { Play } from './play';
import { generateScripts, type Script } from './scripts';
import { listen, SERVERS } from './servers';

const SCRIPTS_PER_LIMITER = 8 * EFFORT;
jest.setTimeout(30_000 * EFFORT);

const PLENTY = 1e6;
const RULES: Record<string, (store: Store) => object> = {
  rate: () => ({ rate: slidingWindow({ limit: PLENTY, window: '1h' }) }),
  concurrency: () => ({ slots: concurrency({ limit: 1000, lease: '10m' }) }),
  breaker: () => ({ db: circuitBreaker({ failures: 1000, slowCall: '10m' }) }),
  packs: (store) => ({
    credits: quotaPacks({
      name: 'credits',
      store,
      by: 'key',
      secret: false,
      free: { limit: PLENTY, per: 'day' },
    }),
  }),
  shedder: () => ({ load: loadShedder({ maxWait: '10s' }) }),
};
const everyRule = (store: Store) => Object.assign({}, ...Object.values(RULES).map((rules) => rules(store)));

/** Names the script that hangs, which the test's own timeout would not. */
function finishing(what: string, playing: Promise<unknown>) {
  let timer: NodeJS.Timeout;
  const hanging = new Promise(
    (_, reject) => (timer = setTimeout(() => reject(new Error(`Hangs ${what}`)), 20_000)),
  );
  return Promise.race([playing, hanging]).finally(() => clearTimeout(timer));
}

type ServerName = keyof typeof SERVERS;

/** The servers of the frameworks that do not need Node's request and response. */
const SERVERS_OF: Record<string, ServerName[]> = {
  Hono: ['a socket', 'serverless-http', 'fetch'],
  'fetch handlers': ['a socket', 'fetch'],
};

export function compareApps(serverNames: ServerName[]) {
  const redis = useRedis();
  let upstream: Awaited<ReturnType<typeof listen>>;
  beforeAll(async () => {
    // Servers log each body that breaks.
    for (const level of ['error', 'info'] as const) jest.spyOn(console, level).mockImplementation(() => {});
    upstream = await listen((_, res) => {
      res.writeHead(202, ['Set-Cookie', 'a=1', 'Set-Cookie', 'b=2', 'Content-Length', '8']).end('upstream');
    });
  });
  afterAll(() => upstream.close());

  /** Plays the scripts in turn, and gives what came of each. */
  async function playAll(
    build: Build,
    serverName: ServerName,
    scripts: Script[],
    limit?: object,
    flush = async () => {},
  ) {
    let play: Play;
    const current = () => play;
    const server = await SERVERS[serverName](await build(current, limit), current);
    const results = [];
    for (const script of scripts) {
      play = new Play(script, upstream.url);
      let response: unknown;
      play.answered = server.send(play).then((got) => (response = got));
      await finishing(
        `${limit ? 'with' : 'without'} a limiter, ${JSON.stringify(script)}`,
        play.answered.then(() => play.settle(flush)),
      );
      results.push({ response, log: [...play.log], errors: [...play.errors] });
    }
    server.close?.();
    return results;
  }

  const hosts = Object.entries(FRAMEWORKS).flatMap(([framework, build]) =>
    serverNames
      .filter((server) => (SERVERS_OF[framework] ?? ['a socket', 'serverless-http']).includes(server))
      .map((server) => ({ framework, build, server })),
  );

  describe.each(hosts.map((host, index) => ({ ...host, index })))(
    '$framework on $server',
    ({ framework, build, server, index }) => {
      const limiters = [...Object.entries(RULES), ['every rule, in memory', everyRule] as const];
      const hasRes = server !== 'fetch' && framework !== 'fetch handlers';
      const traits = { hasSocket: server === 'a socket', hasRes };
      const scripts = generateScripts(100 * SEED + index, limiters.length * SCRIPTS_PER_LIMITER, traits);

      test.each(limiters.map(([name, rules], at) => ({ name, rules, at })))(
        `$name (seed ${SEED})`,
        async ({ rules, at }) => {
          const own = scripts.slice(at * SCRIPTS_PER_LIMITER, (at + 1) * SCRIPTS_PER_LIMITER);
          const store = rules === everyRule ? memoryStore() : redis.backend()();
          const limiter: any = createLimiter({ name: 'api', store, rules: rules(store) as any });
          let decided = 0;
          limiter.on('decision', () => decided++);
          // The store answers in order, so a request that was waiting for it has gone on by then.
          const flush = async () => void (await limiter.peek('127.0.0.1'));
          await flush();

          const expected = await playAll(build, server, own);
          const actual = await playAll(build, server, own, { limiter }, flush);
          const differences = own
            .map((script, each) => ({
              script: JSON.stringify(script),
              without: expected[each],
              with: actual[each],
            }))
            .filter((each) => JSON.stringify(each.with) !== JSON.stringify(each.without));
          expect(differences).toEqual([]);
          expect(decided).toBeGreaterThan(0);

          await until(
            'no permit is held',
            async () => ((await limiter.peek('127.0.0.1')).rules.slots?.remaining ?? 1000) === 1000,
          );
          // A store closes only when no call is under way: none with a reservation, a permit or an outcome to report.
          let isClosed = false;
          void store.close({ drain: '10m' }).then(() => (isClosed = true));
          await until('every call has ended', () => isClosed);
        },
      );
    },
  );
}
