import { isDeepStrictEqual } from 'node:util';
import type { Cost } from '@headgate/core';
import fc, { type Arbitrary } from 'fast-check';
import { DAY, FakeClock } from '../../support/clock';
import { EFFORT, SEED } from '../../support/seeds';
import type { Call, Scenario, Step, Subject } from './scenario';
import type { Answer, Build, System } from './systems';

const TIME_LIMIT_MS = 90_000 * EFFORT;
jest.setTimeout(2 * TIME_LIMIT_MS);

const REFUSAL_MEMORY_MS = 100;
const LONGEST_JUMP = 1000 * DAY;

/** A decision as plain data. */
function figures(answer: Answer) {
  const { allowed, reason, deniedBy, retryAfterMs, limit, remaining, resetMs, degraded, rules } = answer;
  return { allowed, reason, deniedBy, retryAfterMs, limit, remaining, resetMs, degraded, rules };
}

/** Plays steps on one system, with a clock of its own. */
export class Player {
  readonly clock: FakeClock;
  readonly system: System;
  private readonly allowed: Answer[] = [];
  private readonly adjusted = new Set<Answer>();
  private readonly running: { account: string; end(served: boolean): Promise<unknown> }[] = [];
  /** Ids are random, so an override is known by its first place in this list. */
  private readonly overrides: string[] = [];
  private latest?: Answer;
  private refusedAt = 0;

  constructor(build: Build, scenario: Scenario) {
    this.clock = new FakeClock(scenario.start);
    this.system = build(scenario, this.clock.now);
  }

  /** Gives all that a user could observe of the step. */
  async play(step: Step): Promise<unknown[]> {
    if (step.op === 'advance' || step.op === 'approach') {
      const ms = step.op === 'advance' ? step.ms : Math.max(0, (this.latest?.[step.field] ?? 0) - step.early);
      if (ms <= LONGEST_JUMP) this.clock.advance(ms);
      return [];
    }
    const calls = step.op === 'together' ? step.calls : [step];
    // A remembered refusal is answered ahead of other calls in its turn: a valid order, but not the same one.
    if (calls.filter(({ op }) => op === 'consume').length > 1) {
      this.clock.set(Math.max(this.clock.now(), this.refusedAt + REFUSAL_MEMORY_MS));
    }
    const results = await Promise.all(calls.map((call) => this.start(call, calls.length > 1)));
    const seen = calls.map(({ op }, index) => {
      if (op !== 'consume' && op !== 'peek' && op !== 'start') return results[index];
      this.latest = results[index] as Answer;
      if (op !== 'peek' && this.latest.allowed) this.allowed.push(this.latest);
      if (op !== 'peek' && this.latest.reason) this.refusedAt = Math.max(this.refusedAt, this.clock.now());
      return { ...figures(this.latest), override: this.overrides.indexOf(this.latest.override!) };
    });
    return [...seen, ...this.system.events.splice(0).sort()];
  }

  private async start(call: Call, inCompany: boolean): Promise<unknown> {
    const { limiter, packs } = this.system;
    switch (call.op) {
      case 'consume':
      case 'peek':
        return limiter[call.op](call.subject, { cost: call.cost });
      case 'adjust': {
        const decision = this.earlier(call.ago);
        // A second adjustment may take several trips, whose order among other calls is not promised.
        if (!decision || (inCompany && this.adjusted.has(decision))) return;
        this.adjusted.add(decision);
        return decision.adjust(call.cost);
      }
      case 'start':
        return this.startRun(call.subject, call.cost);
      case 'finish': {
        const [run] = this.running.splice(call.ago % this.running.length, 1);
        await run?.end(call.served);
        return run && packs?.balance(run.account);
      }
      case 'forget':
        // What becomes of the calls on an account that is erased is not promised.
        if (this.running.length > 0) return;
        this.allowed.length = 0;
        return void (await packs.forget(call.account));
      case 'restore':
        // A backup leaves out the calls under way.
        return this.running.length > 0
          ? undefined
          : this.system.restore(() => this.clock.advance(call.after));
      case 'settle':
        return this.earlier(call.ago)?.settle(call.outcome);
      case 'reset':
        return limiter.reset(call.subject, { rules: [call.rule] });
      case 'block':
        return limiter.block(call.subject, call.ms, { rules: [call.rule] });
      case 'override':
        return limiter.override(call.match, call.options).then(
          ({ id }) => (this.overrides.push(id), this.overrides.indexOf(id)),
          (error) => error.name,
        );
      case 'removeOverride':
        return limiter.removeOverride(this.overrides.at(-1 - call.ago) ?? 'none');
      case 'grant': {
        const start = this.clock.now() + (call.startsIn ?? 0);
        const startsAt = call.startsIn === undefined ? undefined : start;
        const canRenewSo = call.pack.renews !== 'anniversary' || (startsAt && call.pack.per !== 'total');
        const renews = canRenewSo ? call.pack.renews : undefined;
        const pack = { ...call.pack, renews, startsAt, expiresAt: call.lasts && start + call.lasts };
        return packs.grant(call.account, pack).catch((error) => error.name);
      }
      case 'revoke':
        return packs.revoke(call.account, call.id, { reclaim: call.reclaim }).catch((error) => error.name);
      case 'balance':
        return packs.balance(call.account);
    }
  }

  /** Resolves to the decision, and leaves the work under way until it is finished or the store closes. */
  private startRun(subject: Subject, cost: Cost): Promise<Answer> {
    return new Promise((decided) => {
      const work = (signal: AbortSignal, answer: Answer) =>
        new Promise<void>((resolve, reject) => {
          const end = (served: boolean) => (served ? resolve() : reject(new Error('Not served')), ended);
          this.running.push({ account: subject.key, end });
          signal.addEventListener('abort', reject);
          decided(answer);
        });
      const ended = this.system.limiter
        .run(subject, work, { cost })
        .catch((error) => decided(error.decision));
    });
  }

  private earlier(ago: number): Answer | undefined {
    return this.allowed.at(-1 - (ago % this.allowed.length));
  }
}

/** Checks a property on `runs` seeded scenarios, each with a fresh player for each of `builds`. */
export async function forAll(
  scenarios: Arbitrary<Scenario>,
  runs: number,
  builds: Build[],
  check: (scenario: Scenario, players: Player[]) => Promise<void>,
): Promise<void> {
  const property = fc.asyncProperty(scenarios, async (scenario) => {
    const players = builds.map((build) => new Player(build, scenario));
    try {
      await check(scenario, players);
    } finally {
      await Promise.all(players.map((player) => player.system.close()));
    }
  });
  await fc.assert(property, {
    seed: SEED,
    numRuns: runs * EFFORT,
    includeErrorInReport: true,
    // Ends a long search for a smaller counterexample in time to report it.
    interruptAfterTimeLimit: TIME_LIMIT_MS,
    markInterruptAsFailure: true,
  });
}

/** The property that every player sees what the first one does, at every step. */
export async function agree({ steps }: Scenario, [reference, ...others]: Player[]): Promise<void> {
  for (const [index, step] of steps.entries()) {
    const expected = await reference.play(step);
    for (const [player, other] of others.entries()) {
      const seen = await other.play(step);
      // Matchers are slow, so they are only asked to describe a difference.
      if (isDeepStrictEqual(seen, expected)) continue;
      expect({ index, step, player, seen }).toEqual({ index, step, player, seen: expected });
    }
  }
}
