// Processes that run the real store, and its real scripts on a real Redis, in simulated time and over simulated links.
import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { COMMIT, OFFEND } from '../../packages/core/src/constants';
import { Planner } from '../../packages/core/src/limiter/planner';
import { allPass } from '../../packages/core/src/model/answer';
import { RedisBackend } from '../../packages/core/src/stores/redis/redis-backend';
import { Lifetime } from '../../packages/core/src/values/lifetime';
import { Secrets } from '../../packages/core/src/values/secrets';

/** Simulated time starts in 2040, so that no key expires by the real clock. */
export const START = Date.UTC(2040, 0);
export const TIMEOUT_MS = 250;

type Redis = { command(...words: string[]): Promise<any> };

/** One call, and what became of it. `at` is when Redis or an allotment decided it. */
export interface Outcome {
  process: number;
  askedAt: number;
  at: number;
  cost: number;
  allowed: boolean;
  remaining: number;
  by: 'allotment' | 'redis' | 'policy';
  hasWaited: boolean;
}

export class Fleet {
  time = START;
  readonly processes: SimulatedProcess[] = [];
  readonly outcomes: Outcome[] = [];
  /** Every allotment that Redis has granted, by its id. */
  readonly grants = new Map<number, { units: number; at: number; settledAt: number }>();
  /** Batches of calls that ran, but whose replies never arrived. */
  readonly lostCalls: { at: number; count: number }[] = [];
  /** Latest first. */
  readonly #events: { at: number; run: (() => unknown) | undefined }[] = [];
  readonly #shas = new Map<string, string>();

  constructor(
    private readonly redis: Redis,
    readonly prefix: string,
  ) {}

  at(time: number, run: () => unknown) {
    const event = { at: Math.max(time, this.time), run };
    this.#events.splice(this.#events.findLastIndex(({ at }) => at > event.at) + 1, 0, event);
    return () => void (event.run = undefined as any);
  }

  async runUntil(end: number) {
    while (this.#events.length > 0 && this.#events.at(-1)!.at <= end) {
      const { at, run } = this.#events.pop()!;
      if (!run) continue;
      this.time = at;
      await run();
      await nextTurn();
    }
    this.time = end;
  }

  /** Runs a script with the simulated time in place of Redis's own. */
  async execute(command: string, script: string, keys: string[], args: string[]) {
    const sha = command === 'EVAL' ? createHash('sha1').update(script).digest('hex') : script;
    if (!this.#shas.has(sha)) {
      const time = 'local SIMULATED = { table.remove(ARGV, 1), table.remove(ARGV, 1) }\n';
      const source = time + script.replace(/(redis\.)?call\('TIME'\)/, 'SIMULATED');
      this.#shas.set(sha, await this.redis.command('SCRIPT', 'LOAD', source));
    }
    const now = [`${Math.floor(this.time / 1000)}`, `${Math.floor((this.time % 1000) * 1000)}`];
    const reply = await this.redis.command(
      'EVALSHA',
      this.#shas.get(sha)!,
      `${keys.length}`,
      ...keys,
      ...now,
      ...args,
    );
    this.#noteAllotments(args[1], reply);
    return reply;
  }

  #noteAllotments(request: string | undefined, reply: any[]) {
    if (!/"(allot|settle)"/.test(request ?? '')) return;
    const items = JSON.parse(request!);
    const commands = items.flatMap((name, at) =>
      typeof name === 'string' ? [[name, items[at + 1][0]]] : [],
    );
    commands.slice(0, (reply.length - 2) / 2).forEach(([name, id], place) => {
      const result = reply[3 + 2 * place];
      if (name === 'allot' && result && !this.grants.has(id))
        this.grants.set(id, { units: result[0], at: this.time, settledAt: Infinity });
      if (name === 'settle' && this.grants.get(id)?.settledAt === Infinity)
        this.grants.get(id)!.settledAt = this.time;
    });
  }
}

interface ProcessOptions {
  rule: any;
  /** The delay of the next message in one direction. */
  delayMs(): number;
  /** How fast its clocks run. */
  rate?: number;
  allotments?: boolean;
}

export class SimulatedProcess {
  isDead = false;
  /** Its event loop does not turn until then. */
  stalledUntil = 0;
  /** Its link to Redis is broken until then. */
  #cutUntil = 0;
  /** Fails what is on the present connection. */
  #inFlight = new Set<() => void>();
  #lastArrival = { there: 0, back: 0 };
  readonly #backend: RedisBackend;
  readonly #planner: Planner;
  readonly #number: number;

  constructor(
    private readonly fleet: Fleet,
    private readonly options: ProcessOptions,
  ) {
    const { rule, rate = 1, allotments = true } = options;
    const now = () => (fleet.time - START) * rate;
    const after = (delayMs: number, callback: () => void) => {
      let isCancelled = false;
      const cancel = fleet.at(fleet.time + delayMs / rate, () =>
        this.#whenRunning(() => isCancelled || callback()),
      );
      return () => ((isCancelled = true), cancel());
    };
    const transport: any = {
      errors: {},
      mayBeConnected: true,
      run: (command, script, _slot, keys, args) => this.#send(command, script, keys, args),
      wasNeverSent: () => false,
      replaceSilentConnection() {},
    };
    this.#number = fleet.processes.push(this) - 1;
    this.#backend = new RedisBackend({
      transport,
      timers: { now, after, nextTurn: (callback) => void after(0, callback) },
      clock: () => Math.floor(START + this.#number * 7919 + now()),
      injectedClock: undefined,
      prefix: fleet.prefix,
      timeoutMs: TIMEOUT_MS,
      allotments,
      healthChanged() {},
    });
    const owner = {
      namespace: '1:api',
      store: this.#backend,
      lifetime: new Lifetime(),
      by: ['key'],
      secrets: Secrets.NONE,
    };
    this.#planner = new Planner([['rate', rule]], owner);
  }

  /** Makes a call now, or when the process next runs. */
  call(cost: number) {
    const { fleet } = this;
    this.#whenRunning(() => {
      const askedAt = fleet.time;
      const note = (answers, hasWaited: boolean) => {
        const [{ source, receipt, standing }] = answers;
        const by = source.by !== 'store' ? 'policy' : typeof receipt === 'object' ? 'allotment' : 'redis';
        const at = by === 'redis' ? source.decidedAt : Math.floor(fleet.time);
        fleet.outcomes.push({
          process: this.#number,
          askedAt,
          at,
          cost,
          allowed: allPass(answers),
          remaining: standing.remaining,
          by,
          hasWaited,
        });
      };
      const deciding = this.#backend.decide(this.#planner.plan('ann', cost), COMMIT | OFFEND);
      if (deciding instanceof Promise) void deciding.then((answers) => note(answers, true));
      else note(deciding, false);
    });
  }

  /** Breaks the connection, with whatever is on its way. */
  cut(forMs: number) {
    this.#cutUntil = this.fleet.time + forMs;
    for (const fail of this.#inFlight) fail();
    this.#inFlight = new Set();
  }

  #whenRunning(step: () => unknown) {
    if (this.isDead) return;
    if (this.stalledUntil > this.fleet.time) this.fleet.at(this.stalledUntil, () => this.#whenRunning(step));
    else step();
  }

  #arrival(direction: 'there' | 'back') {
    return (this.#lastArrival[direction] = Math.max(
      this.#lastArrival[direction],
      this.fleet.time + this.options.delayMs(),
    ));
  }

  #send(command: string, script: string, keys: string[], args: string[]) {
    const { fleet } = this;
    return new Promise((resolve, reject) => {
      const fail = () => this.#whenRunning(() => reject(new Error('Socket closed unexpectedly')));
      if (this.#cutUntil > fleet.time) return void fleet.at(fleet.time + 1, fail);
      const connection = this.#inFlight.add(fail);
      fleet.at(this.#arrival('there'), async () => {
        const reply = await fleet.execute(command, script, keys, args);
        const ranAt = fleet.time;
        fleet.at(this.#arrival('back'), () => {
          // What a process misses while it is stalled for longer than the timeout is undone late, or never.
          const isMissed = connection !== this.#inFlight || this.isDead || this.stalledUntil > fleet.time;
          if (isMissed && /^\[\d/.test(args[1] ?? ''))
            fleet.lostCalls.push({ at: ranAt, count: unitsIn(args[1]) });
          if (connection === this.#inFlight && connection.delete(fail))
            this.#whenRunning(() => resolve(reply));
        });
      });
    });
  }
}

/** The cost of all the calls in a request under one rule. A run is its subjects, repeats, mode, cost and settings. */
function unitsIn(request: string) {
  const numbers: number[] = JSON.parse(request);
  const size = numbers.findIndex((value, at) => at > 4 && value === numbers[4]) - 4;
  let units = 0;
  for (let at = 0; at < numbers.length; at += size > 0 ? size : Infinity)
    units += numbers[at] * numbers[at + 1] * numbers[at + 3];
  return units;
}
