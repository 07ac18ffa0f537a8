import { createLimiter, memoryStore, quotaPacks, redisStore } from '@headgate/core';
import { createClient } from 'redis';
import { FakeClock } from './clock';
import { startRedis } from './redis-server';

export type Store = ReturnType<typeof memoryStore> | ReturnType<typeof redisStore>;
export type Limiter = ReturnType<typeof createLimiter>;
export type Packs = ReturnType<typeof quotaPacks>;
type LimiterOptions = Parameters<typeof createLimiter>[0];
export type Rules = NonNullable<LimiterOptions['rules']>;

/** Opens empty state, and returns a function that gives one process's store over that state. */
export type Backend = (now?: () => number) => () => Store;

export const memoryBackend: Backend = (now) => {
  const store = memoryStore({ now });
  return () => store;
};

/** Runs a redis-server for the enclosing file or `describe`, emptied before each test. */
export function useRedis() {
  let server: Awaited<ReturnType<typeof startRedis>>;
  let client: ReturnType<typeof createClient>;
  let opened = 0;

  beforeAll(async () => {
    server = await startRedis();
    client = createClient({ url: server.url });
    await client.connect();
  });
  beforeEach(() => server.command('FLUSHALL'));
  afterAll(async () => {
    client.destroy();
    await server.stop();
  });

  const backend: Backend = (now) => {
    const prefix = `test${opened++}`;
    return () => redisStore(client, { prefix, now, timeout: '20s' });
  };
  return {
    backend,
    client: () => client,
    url: () => server.url,
    command: (...words: string[]) => server.command(...words),
  };
}

/** What a test works with: a store, its clock, and shortcuts to build on them. */
export class World {
  clock!: FakeClock;
  store!: Store;
  private connect!: () => Store;
  private stores = new Set<Store>();

  /** Gives each test of the enclosing `describe` empty state, on a fake clock unless `realTime`. */
  constructor(backend: Backend, { realTime = false } = {}) {
    beforeEach(() => {
      this.clock = new FakeClock();
      this.connect = backend(realTime ? undefined : this.clock.now);
      this.store = this.peer();
    });
    afterEach(async () => {
      await Promise.all([...this.stores].map((store) => store.close({ drain: 0 })));
      this.stores.clear();
    });
  }

  /** The store as another process would have it. */
  peer(): Store {
    const store = this.connect();
    this.stores.add(store);
    return store;
  }

  limiter(rules: Rules, options: Partial<LimiterOptions> = {}): Limiter {
    return createLimiter({ name: 'api', store: this.store, rules, ...options } as LimiterOptions);
  }

  packs(options: Partial<Parameters<typeof quotaPacks>[0]> = {}): Packs {
    return quotaPacks({ name: 'credits', store: this.store, by: 'key', secret: false, ...options });
  }
}

/** Each kind of store by its name. The function is called in the `describe` of that kind, and may add hooks to it. */
type StoreKinds = Record<string, () => Backend>;

let storeKinds: StoreKinds = {
  'memory store': () => memoryBackend,
  'Redis store': () => useRedis().backend,
};

/** Has `describeStores` declare its tests for these kinds instead, in the present test file. */
export function substituteStores(kinds: StoreKinds): void {
  storeKinds = kinds;
}

/** Declares the same tests once for each store. Its `kind` only serves to choose which to declare. */
export function describeStores(
  declare: (world: World, kind: string) => void,
  { realTime = false, only = (_kind: string): boolean => true } = {},
): void {
  for (const [name, backend] of Object.entries(storeKinds))
    if (only(name)) describe(name, () => declare(new World(backend(), { realTime }), name));
}
