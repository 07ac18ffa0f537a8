import type { ServerResponse } from 'node:http';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { type Exchange, HANDLERS, HOOKS, type Script } from './scripts';

/** One request under one script, and all that the app has seen of it. */
export class Play {
  /** What ran, what it saw and what it threw, in order. */
  readonly log: string[] = [];
  /** What reached the framework's error handling. */
  readonly errors: string[] = [];
  statusAtFinish: number | undefined;
  /** Set by the client. */
  hangUp!: () => void;
  answered!: Promise<unknown>;
  readonly timedOut: Promise<void>;
  private timeOut!: () => void;
  private res: ServerResponse | undefined;
  private closed: Promise<unknown> | undefined;
  /** The work of the app that `settle` waits for. */
  readonly running: Promise<unknown>[] = [];

  constructor(
    readonly script: Script,
    readonly upstream: string,
  ) {
    this.timedOut = new Promise((resolve) => (this.timeOut = resolve));
  }

  /** Called by the server, before the app. */
  arrive(res: ServerResponse) {
    this.closed = new Promise((resolve) => res.once('close', resolve));
  }

  hook(index: number, exchange: Exchange) {
    if (index === 0 && exchange.res) this.watch(exchange.res);
    return this.step(`hook ${index}`, exchange, () => HOOKS[this.script.hooks[index]](exchange, this));
  }

  handle(exchange: Exchange) {
    return this.step('handler', exchange, async () => {
      if (this.script.interruption !== 'none') await this.reach('handler');
      await HANDLERS[this.script.handler](exchange, this);
    });
  }

  caught(error: any) {
    // Whether a hang-up comes as a reset depends on what the client had yet to read.
    if (!['ECONNRESET', 'EPIPE'].includes(error?.code)) this.errors.push(describe(error));
  }

  /** Lets the interruption happen, if this is its moment. A timeout can only come before the answer. */
  async reach(moment: Script['at']) {
    const { interruption, at } = this.script;
    if (moment === 'body') await this.untilBegun();
    if (interruption === 'none' || moment !== (interruption === 'timeout' ? 'handler' : at)) return;
    if (interruption === 'timeout') this.timeOut();
    else if (interruption === 'hang-up') this.hangUp();
    else this.res!.req.socket.destroy();
    await Promise.all([this.answered, this.closed]);
    await nextTurn();
  }

  /** Resolves once the app has nothing left to do. `hasPassedLimiter` tells that no request waits there. */
  async settle(hasPassedLimiter: () => Promise<unknown>) {
    await this.closed;
    for (let known = -1; known < this.log.length;) {
      known = this.log.length;
      // A step may lead to the limiter, so the limiter is asked only after the steps.
      await Promise.allSettled(this.running);
      await someTurns();
      await hasPassedLimiter();
      await someTurns();
    }
  }

  /** Compression works in other threads. Without this, chance would decide whether a body breaks before its headers. */
  private async untilBegun() {
    do await sleep(1);
    while (this.res && !this.res.headersSent && !this.res.req.socket?.destroyed);
  }

  private watch(res: ServerResponse) {
    this.res = res;
    // A write after the end would otherwise end the process. Whether a pipe gets to make one depends on the network.
    let isPiped = false;
    res.on('pipe', () => (isPiped = true));
    res.on(
      'error',
      (error: any) => (isPiped && error.code === 'ERR_STREAM_WRITE_AFTER_END') || this.caught(error),
    );
    res.once('finish', () => (this.statusAtFinish = res.statusCode));
  }

  /** Runs a step, which stays synchronous if it is. */
  private step(name: string, { res }: Exchange, run: () => unknown): unknown {
    const note = (what: string) =>
      this.log.push(`${name} ${what}: begun ${res?.headersSent}, ended ${res?.writableEnded}`);
    const returned = (result: unknown) => (note('returns'), result);
    const threw = (error: unknown) => {
      note(`throws ${describe(error)}`);
      throw error;
    };
    note('starts');
    let result: any;
    try {
      result = run();
    } catch (error) {
      threw(error);
    }
    if (!result?.then) return returned(result);
    const done = result.then(returned, threw);
    this.running.push(done.catch(() => {}));
    return done;
  }
}

/** Enough for a framework to get from one step to the next. */
async function someTurns() {
  for (let turns = 0; turns < 5; turns++) await nextTurn();
}

function describe(error: any): string {
  return String(error?.code ?? error?.message ?? error);
}
