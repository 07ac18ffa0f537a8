import { once } from 'node:events';
import { createServer, request, type RequestOptions, type Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import supertest from 'supertest';
import { describeStores, type World } from '../support/stores';
import { until as untilNamed } from '../support/until';
import { isInSuite, KITS, type App, type Feature, type Io, type Kit } from './frameworks';

type Headers = Record<string, string>;

/** An empty app for each test, on one framework and one store, served on loopback from its first request. */
export class Site {
  app!: App;
  private server: Server | undefined;
  private port: Promise<number> | undefined;
  /** The server's open sockets, each with the promise of its close. */
  private sockets = new Map<Socket, Promise<unknown>>();

  constructor(
    readonly kit: Kit,
    readonly world: World,
  ) {
    beforeEach(() => {
      this.app = kit.createApp();
      this.server = this.port = undefined;
    });
    afterEach(async () => {
      jest.restoreAllMocks();
      this.server?.close();
      await Promise.all([...this.sockets].map(([socket, closed]) => socket.destroy() && closed));
    });
  }

  /** A middleware on the test's store, named `api` unless told otherwise. */
  limit(options: object) {
    return this.kit.adapter.rateLimit({ name: 'api', store: this.world.store, ...options });
  }

  has(feature: Feature) {
    return !this.kit.lacks.includes(feature);
  }

  /** Makes an option's callback, for the framework's arguments. */
  callback<T>(read: (io: Io) => T) {
    return (...args: unknown[]) => read(this.kit.io(...args));
  }

  /** A callback that gives a request header. */
  header(name: string) {
    return this.callback(({ req }) => req.headers[name.toLowerCase()]);
  }

  /** Answers with the status in `?status=`, or 200. */
  readonly ok = (...args: unknown[]) => {
    const io = this.kit.io(...args);
    return io.reply(Number(io.query.status ?? 200), 'ok');
  };

  /** Puts one middleware and a handler on `/`, and returns the middleware. */
  guard(options: object, handle?: (io: Io) => unknown) {
    const middleware = this.limit(options);
    this.app.route('all', '/', middleware, handle ? this.kit.handler(handle) : this.ok);
    return middleware;
  }

  /** Takes the user's id from `X-User`. */
  authenticate() {
    this.app.use(
      this.kit.handler((io) => {
        if (io.req.headers['x-user']) io.signIn({ id: io.req.headers['x-user'] });
        return io.next();
      }),
    );
  }

  listen() {
    this.server ??= createServer(this.app.listener())
      .on('connection', (socket) => {
        this.sockets.set(socket, new Promise((resolve) => socket.once('close', resolve)));
        socket.on('close', () => this.sockets.delete(socket));
      })
      .listen(0, '127.0.0.1');
    const { server } = this;
    return (this.port ??= once(server, 'listening').then(() => (server.address() as AddressInfo).port));
  }

  async send(method: 'get' | 'head' | 'post', path = '/', headers: Headers = {}) {
    const client = supertest(`http://127.0.0.1:${await this.listen()}`);
    return client[method](path).set(headers);
  }

  get(path = '/', headers: Headers = {}) {
    return this.send('get', path, headers);
  }

  /** The statuses of requests made one after another, each to a path or with headers. */
  async statuses(...requests: (string | Headers)[]) {
    const statuses = [];
    for (const each of requests) {
      statuses.push((await (typeof each === 'string' ? this.get(each) : this.get('/', each))).status);
    }
    return statuses;
  }

  /** Starts a request whose client may leave. `hangUp` resolves once the server has seen that. */
  async open(path = '/', options: RequestOptions = {}) {
    const outgoing = request({
      host: '127.0.0.1',
      port: await this.listen(),
      path,
      agent: false,
      ...options,
    }).end();
    const status = new Promise<number | undefined>((resolve) => {
      outgoing.on('response', (response) => resolve(response.resume().statusCode));
      outgoing.on('error', () => resolve(undefined));
    });
    const hangUp = async () => {
      const [, closed] = [...this.sockets].find(
        ([{ remotePort }]) => remotePort === outgoing.socket?.localPort,
      )!;
      outgoing.destroy();
      await closed;
    };
    return { status, hangUp };
  }
}

/** Declares the same tests for every framework on both stores. */
export function describeSites(declare: (site: Site) => void, { kits = KITS, realTime = false } = {}) {
  const kitsOn = (store: string) => kits.filter((kit) => isInSuite(kit, store));
  describeStores(
    (world, store) => describe.each(kitsOn(store))('$name', (kit) => declare(new Site(kit, world))),
    { realTime, only: (store) => kitsOn(store).length > 0 },
  );
}

/** Keeps those who call `wait` until `release`. */
export class Latch {
  arrived = 0;
  release!: () => void;
  private readonly released = new Promise<void>((resolve) => (this.release = resolve));

  wait() {
    this.arrived++;
    return this.released;
  }
}

/** The subjects that a middleware's limiter is asked about, as a live list. */
export function subjectsOf({ limiter }: any) {
  const subjects: any[] = [];
  limiter.on('decision', (_: unknown, subject: object) => subjects.push({ ...subject }));
  return subjects;
}

/** The status under each rule for the test's client, changing nothing. */
export async function rulesOf({ limiter }: any, subject: unknown = '127.0.0.1') {
  return (await limiter.peek(subject)).rules;
}

/** Catches process warnings until the test ends. */
export function catchWarnings() {
  return jest.spyOn(process, 'emitWarning').mockImplementation(() => {});
}

export function times<T>(count: number, value: T): T[] {
  return Array(count).fill(value);
}

/** Polls until `check` holds. Its source names it if it never does. */
export function until(check: () => unknown) {
  return untilNamed(String(check), check);
}
