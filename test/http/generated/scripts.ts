// What a generated app does with one request. The steps are written once, for every framework.
import { get, type IncomingMessage, type ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import type { Play } from './play';

/** A request, as a hook or handler sees it. */
export interface Exchange {
  /** Node's response, unless the server has none. */
  res: ServerResponse;
  /** Answers in the framework's usual way. */
  send(status: number, body?: string | object | Buffer | Readable): unknown;
  header(name: string, value: string): unknown;
  redirect(path: string): unknown;
  /** Answers with another server's response, if the framework has a way of its own for that. */
  proxy?(url: string): Promise<unknown>;
  /** Tells the framework that the handler writes to `res` itself. */
  bypass(): unknown;
}

type Step = (exchange: Exchange, play: Play) => unknown;

const LARGE = 'lorem ipsum '.repeat(20_000);
const failure = (status?: number) => Object.assign(new Error('Broken'), { status, statusCode: status });

async function* chunks(play: Play, last = () => 'last') {
  yield LARGE.slice(0, 2000);
  await play.reach('body');
  yield last();
}
const streamOf = (play: Play, last?: () => string) =>
  Readable.from(chunks(play, last), { objectMode: false });
const fail = () => {
  throw failure();
};

/** A hook has answered if it gives `'stop'`. Otherwise the app goes on as the framework sees fit. */
export const HOOKS: Record<string, Step> = {
  passes: () => {},
  waits: () => nextTurn(),
  'sets a header': (x) => void x.header('X-Hook', 'yes'),
  answers: (x) => (x.send(401, 'no'), 'stop'),
  'answers, and goes on': (x) => void x.send(401, 'no'),
  'waits, answers, and goes on': (x) => nextTurn().then(() => void x.send(401, 'no')),
  throws: fail,
  rejects: () => nextTurn().then(() => Promise.reject(failure(403))),
};

const USUAL_HANDLERS: Record<string, Step> = {
  text: (x) => x.send(200, 'ok'),
  json: (x) => x.send(201, { made: true }),
  'large text': (x) => x.send(200, LARGE),
  buffer: (x) => x.send(200, Buffer.from(LARGE)),
  nothing: (x) => x.send(204),
  'status 500': (x) => x.send(500, 'sorry'),
  redirect: (x) => x.redirect('/elsewhere'),
  throws: fail,
  'throws a 404': () => Promise.reject(failure(404)),
  'throws text': () => Promise.reject('Broken'),
  'sends twice': (x) => [x.send(200, 'one'), x.send(200, 'two')],
  'sends, then throws': (x) => [x.send(200, 'ok'), fail()],
  stream: (x, play) => [x.header('Content-Type', 'text/plain'), x.send(200, streamOf(play))],
  'stream that fails': (x, play) => x.send(200, streamOf(play, fail)),
  'event stream': (x, play) => [x.header('Content-Type', 'text/event-stream'), x.send(200, streamOf(play))],
  async proxy(x, { upstream }) {
    if (x.proxy) return x.proxy(upstream);
    const answer = await new Promise<IncomingMessage>((resolve) => get(upstream, resolve));
    x.bypass();
    x.res.writeHead(answer.statusCode!, answer.rawHeaders);
    answer.pipe(x.res);
  },
};

/** These write to Node's response. */
const RAW_HANDLERS: Record<string, Step> = {
  'bare end': (x) => [x.bypass(), x.res.end()],
  'end twice': (x) => [x.bypass(), x.res.end('one'), x.res.end()],
  async 'writes a declared length'(x, play) {
    x.bypass();
    x.res.writeHead(200, { 'Content-Length': 2 });
    x.res.write('o');
    await play.reach('body');
    x.res.write('k');
    x.res.end();
  },
  pipeline: (x, play) => [
    x.bypass(),
    x.res.writeHead(200),
    pipeline(streamOf(play), x.res).catch(() => x.res.destroy()),
  ],
  destroys: (x) => [x.bypass(), x.res.destroy()],
};

export const HANDLERS = { ...USUAL_HANDLERS, ...RAW_HANDLERS };

/** Without a connection that could be closed, these never give the platform a response. */
const NEED_CONNECTION = ['stream that fails', 'destroys'];

export interface Script {
  method: 'GET' | 'HEAD' | 'POST';
  /** Where compression is mounted, as seen from the limiter. */
  compression: 'none' | 'before' | 'behind';
  /** The hook in front of the limiter, and the two behind it. */
  hooks: string[];
  handler: string;
  /** Whether a handler in Fastify or NestJS returns its answer, rather than sends it. */
  returns: boolean;
  interruption: 'none' | 'timeout' | 'hang-up' | 'cut off';
  /** When that comes: as the handler starts, or in the middle of its body. */
  at: 'handler' | 'body';
  keepAlive: boolean;
}

/** Gives `count` scripts, in which all the handlers that suit the server take turns. */
export function generateScripts(seed: number, count: number, { hasSocket = true, hasRes = true }): Script[] {
  const handlers = Object.keys(hasRes ? HANDLERS : USUAL_HANDLERS).filter(
    (name) => hasSocket || !NEED_CONNECTION.includes(name),
  );
  const mostly = <T>(usual: T, weight: number, ...others: T[]) =>
    fc.oneof({ arbitrary: fc.constant(usual), weight }, fc.constantFrom(...others));
  const hook = mostly('passes', 2, ...Object.keys(HOOKS));
  const losses = hasSocket ? (['hang-up', 'hang-up', 'cut off'] as const) : [];
  const script = fc.record({
    method: mostly<Script['method']>('GET', 2, 'HEAD', 'POST'),
    compression: fc.constantFrom('none', 'before', 'behind'),
    hooks: fc.tuple(mostly('passes', 3, ...Object.keys(HOOKS)), hook, hook),
    returns: fc.boolean(),
    interruption: mostly<Script['interruption']>('none', 2, 'timeout', ...losses),
    at: fc.constantFrom('handler', 'body'),
    keepAlive: fc.boolean(),
  });
  return (
    fc
      .sample(fc.noBias(script), { seed, numRuns: count })
      .map((each, index) => ({ ...each, handler: handlers[(seed + index) % handlers.length] }))
      // Hono cannot show when a job that streams events has stopped, so such a job keeps its permit for a lease.
      .map((each): Script =>
        each.handler === 'event stream' && each.method === 'POST' ? { ...each, method: 'GET' } : each,
      )
      // The server of fetch handlers reads the body of a HEAD too, and timing decides whether it fails before the headers leave.
      .map((each): Script =>
        !hasRes && each.handler === 'stream that fails' && each.method === 'HEAD'
          ? { ...each, method: 'GET' }
          : each,
      )
      .map(withoutRaces)
  );
}

/** A limiter takes time. So a script must not leave it to timing which of two answers the client gets. */
function withoutRaces(script: Script): Script {
  if (script.method === 'HEAD') script = { ...script, at: 'handler' };
  const goesOn = (hook: string) => hook.endsWith('goes on');
  if (script.handler in RAW_HANDLERS || script.handler === 'proxy')
    return { ...script, returns: false, hooks: script.hooks.map((hook) => (goesOn(hook) ? 'waits' : hook)) };
  return script.hooks.some(goesOn) ? { ...script, interruption: 'none', compression: 'none' } : script;
}
