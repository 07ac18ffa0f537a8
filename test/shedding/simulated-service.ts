import type { GuardHold } from '../../packages/core/src/model/guard';
import { PRIORITIES, type Priority } from '../../packages/core/src/rules/load-shedder/priorities';
import { ShadowShedder } from '../../packages/core/src/rules/load-shedder/shadow-shedder';
import { Shedder } from '../../packages/core/src/rules/load-shedder/shedder';
import { Lifetime } from '../../packages/core/src/values/lifetime';
import { SimulatedProcess } from './simulated-process';

const PATIENCE_MS = 1000;
/** What reading a request, and writing any answer, cost the loop. */
const HTTP_MS = 0.1;

/** Does a request's work, and calls `done` when its response begins. */
export type Handler = ((done: () => void, hold?: GuardHold) => void) & { isUpload?: boolean };

/** Requests that arrive at random, whatever becomes of the earlier ones. Times are in seconds. */
export interface Traffic {
  perSecond: number;
  handler: Handler;
  from?: number;
  to: number;
  priority?: Priority;
  /** By default each request is from one of 50 subjects. */
  subject?: string;
  newConnections?: boolean;
}

export interface Request {
  traffic: Traffic;
  sentAt: number;
  shed?: boolean;
  latencyMs?: number;
}

/** A service behind a shedder, with its clients, on a simulated clock. */
export class SimulatedService {
  readonly process: SimulatedProcess;
  readonly shedder: Shedder | ShadowShedder;
  readonly requests: Request[] = [];
  private readonly owner = { lifetime: new Lifetime() };

  constructor(
    seed: number,
    private readonly mode: 'enforce' | 'shadow' = 'enforce',
  ) {
    this.process = new SimulatedProcess((seed * 7_654_321) % 2_147_483_647);
    this.shedder = mode === 'shadow' ? new ShadowShedder(this.process) : new Shedder(100, this.process);
  }

  cpu(ms: number): Handler {
    return (done) => {
      this.process.spend(ms);
      done();
    };
  }

  /** Waits for something that never runs short. */
  delay(ms: () => number): Handler {
    return (done) => void this.process.after(ms(), done);
  }

  /** Waits its turn for one of `size()` connections, and keeps that for `ms()`. */
  pool(size: () => number, ms: () => number): Handler {
    const waiting: (() => void)[] = [];
    let busy = 0;
    const serve = () => {
      while (busy < size() && waiting.length > 0) {
        const done = waiting.shift()!;
        busy++;
        this.process.after(ms(), () => {
          busy--;
          serve();
          done();
        });
      }
    };
    return (done) => {
      waiting.push(done);
      serve();
    };
  }

  /** A dependency that serves all its calls at once, and each more slowly once there are more than `cores`. */
  timeShared(cores: number, ms: number): Handler {
    const { process } = this;
    const calls: { doneAt: number; done: () => void }[] = [];
    let progress = 0;
    let since = 0;
    let cancel = () => {};
    const speed = () => Math.min(1, cores / calls.length);
    const change = (edit: () => void) => {
      progress += (process.time - since) * speed();
      since = process.time;
      edit();
      cancel();
      if (calls.length === 0) return;
      cancel = process.at(since + (calls[0].doneAt - progress) / speed(), () =>
        change(() => calls.shift()!.done()),
      );
    };
    return (done) => change(() => calls.push({ doneAt: progress + ms, done }));
  }

  /** Waits for a request's body for as long as `arrival` takes, and then runs `handler`. */
  upload(arrival: Handler, handler: Handler): Handler {
    const receive: Handler = (done, hold) => {
      const received = new Promise<void>((resolve) => arrival(resolve));
      hold?.excuse(received);
      void received.then(() => handler(done, hold));
    };
    return Object.assign(receive, { isUpload: true });
  }

  /** A long poll that stops when its client hangs up, which that does after `patience`. */
  abandoned(patience: Handler): Handler {
    return (_done, hold) => patience(() => void hold?.cancel());
  }

  send(traffic: Traffic): Traffic {
    const { process } = this;
    const next = (after: number) => {
      const sentAt = after + process.exponential(1000 / traffic.perSecond);
      if (sentAt >= traffic.to * 1000) return;
      process.at(sentAt, () => {
        const request = { traffic, sentAt };
        this.requests.push(request);
        next(sentAt);
        if (traffic.newConnections) process.backlog.push(() => this.receive(request));
        else this.receive(request);
      });
    };
    next((traffic.from ?? 0) * 1000);
    return traffic;
  }

  /** Clients that each send their next request when the last is answered. */
  keepSending(clients: number, traffic: Traffic): Traffic {
    const next = () => {
      const request = { traffic, sentAt: this.process.time };
      if (request.sentAt >= traffic.to * 1000) return;
      this.requests.push(request);
      this.receive(request, () => this.process.after(1, next));
    };
    for (let client = 0; client < clients; client++) this.process.after(client / 10, next);
    return traffic;
  }

  async run(seconds: number) {
    await this.process.runUntil(seconds * 1000);
  }

  /** What became of the requests that were sent in that span of seconds, of all traffic or of some. */
  outcome(from: number, to: number, only?: Traffic) {
    const sent = this.requests.filter(
      ({ sentAt, traffic }) => sentAt >= from * 1000 && sentAt < to * 1000 && (!only || traffic === only),
    );
    const served = sent.flatMap(({ latencyMs }) => latencyMs ?? []).sort((a, b) => a - b);
    const useful = served.filter((latencyMs) => latencyMs <= PATIENCE_MS).length;
    const shed = sent.filter((request) => request.shed).length;
    return {
      usefulPerSecond: useful / (to - from),
      usefulShare: useful / sent.length,
      shed,
      shedShare: shed / sent.length,
      p99: served[Math.floor(served.length * 0.99)],
    };
  }

  private receive(request: Request, answered?: () => void) {
    const { process } = this;
    const { handler, priority = 'normal', subject } = request.traffic;
    process.spend(HTTP_MS);
    const check: any = {
      rule: { settings: { priority: PRIORITIES.indexOf(priority) }, owner: this.owner },
      subjectKey: subject ?? `user ${Math.floor(process.random() * 50)}`,
    };
    const decided = ({ waitMs, hold }: any) => {
      request.shed = waitMs > 0;
      const answer = () => {
        process.spend(HTTP_MS);
        answered?.();
      };
      if (request.shed && this.mode === 'enforce') return answer();
      handler(() => {
        answer();
        request.latencyMs = process.time - request.sentAt;
        hold?.end();
      }, hold);
    };
    const verdict = this.shedder.enter(check, { isUploading: () => handler.isUpload === true });
    if ('then' in verdict) void verdict.then(decided);
    else decided(verdict);
  }
}
