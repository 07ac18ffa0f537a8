// An adapter for a server that is neither Node's nor fetch's, written with only the members that the types require.
import { circuitBreaker, concurrency, loadShedder } from '@headgate/core';
import {
  type Framework,
  Gate,
  type ResponseEnd,
  type RuntimeRequest,
  type RuntimeResponse,
} from '@headgate/core/http';

class Exchange implements RuntimeRequest<[Exchange]> {
  readonly args: [Exchange] = [this];
  readonly outsideRoutes = false;
  readonly method = 'GET';
  readonly headers = new Map<string, string>();
  readonly response: RuntimeResponse = {
    statusCode: 200,
    headersSent: false,
    getHeader: (name) => this.headers.get(name),
    setHeader: (name, value) => this.headers.set(name, String(value)),
    removeHeader: (name) => this.headers.delete(name),
    end() {},
  };
  finish?: (end: ResponseEnd) => unknown;

  header = () => undefined;
  peerAddress = () => '192.0.2.1';
  hasHungUp = () => false;
  responseStage = () => 'pending' as const;
  onResponseStart() {}
  onWorkOver() {}
  onResponseOver(listener: (end: ResponseEnd) => unknown) {
    this.finish = listener;
  }
}

const framework: Framework<[Exchange]> = {
  proxySetting: 'remove the proxy',
  userPlaces: [],
  app: () => framework,
  trustedHops: () => 0,
  forwardedHops: () => 0,
  address: ([exchange]) => exchange.peerAddress(),
  path: () => '/',
  template: () => '/',
  locals: ([exchange]) => exchange,
  expose() {},
  send: (_, refusal) => refusal.status,
  awaitsHandler: () => false,
};

test('a request that says nothing of uploads is limited and timed, and frees its permit', async () => {
  const gate = new Gate(framework, {
    rules: { slots: concurrency({ limit: 1 }), db: circuitBreaker({ slowCall: '1h' }), shed: loadShedder() },
  });
  const serve = (exchange = new Exchange()) => gate.handle(exchange, () => 200);
  const first = new Exchange();

  expect([await serve(first), await serve()]).toEqual([200, 429]);
  await first.finish!('sent');
  expect((await gate.limiter.peek('192.0.2.1')).allowed).toBe(true);
});
