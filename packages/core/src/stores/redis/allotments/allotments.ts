import { allPass, type Answer, type Answers } from '../../../model/answer';
import type { AppliedRule, Target } from '../../../model/applied-rule';
import { asUndone } from '../../../model/charge';
import type { Check, Checks } from '../../../model/check';
import type { Sent } from '../../../model/command';
import { isPromise, type MaybePromise } from '../../../values/maybe-promise';
import type { Timers } from '../../../values/timers';
import type { RedisCommand } from '../protocol/command-batch';
import type { BusySubject } from '../subjects/busy-subjects';
import type { DeferredCharge } from '../subjects/deferred-charge';
import type { SubjectMemory } from '../subjects/subject-memory';
import { Allotment } from './allotment';
import { allot, type AllotmentTerms, recall, settle } from './commands';
import { HELD_ELSEWHERE, MAX_ALLOTMENT_MS, SHARES_OF_WHAT_IS_LEFT } from './constants';

/** An allotment costs two commands, so it must be likely to serve at least this many calls. */
const LEAST_CALLS = 8;
/**
 * Usage is recorded up to one life late, and so counts for that much longer. These keep that a small part of a window,
 * and smaller still where the traffic is fast enough to reach the limit, since calls would be refused for it there.
 */
const LIVES_PER_WINDOW = { underLimit: 20, overLimit: 300 };
/** Whoever waits for an allotment whose process has died must have an answer before its own deadline. */
const MAX_GRACE_MS = 1500;

/** What allotments need from their store. */
export interface AllotmentsContext {
  readonly timers: Timers;
  readonly timeoutMs: number;
  readonly subjects: SubjectMemory;
  /** The time by which a call's deadline is told. */
  callTime(): number;
  /** Decides checks in Redis, as a step of a call that began at `since`. */
  ask(checks: Checks, mode: number, since?: number): MaybePromise<Answers>;
  /** Whether the checks lie in more than one slot. */
  areApart(checks: Checks): boolean;
  canReach(subjectKey: string): boolean;
  send<Result>(target: Target, command: RedisCommand<Result>): Promise<Sent<Result>>;
}

/** How one check can be decided, from best to worst: from its allotment, from one that is or can be asked for, or by Redis. */
const Way = { Covered: 0, Awaited: 1, Obtainable: 2, Redis: 3 };

/**
 * Decides the calls of busy subjects with no round trip. Redis counts an allotment as taken from the moment that it
 * grants it, and charges what was spent when the allotment is settled. So usage is recorded late, and never early.
 * To charge in advance would not do: a bucket refills meanwhile, and a log expires too soon.
 */
export class Allotments {
  readonly #live = new Set<Allotment>();

  constructor(private readonly context: AllotmentsContext) {}

  /**
   * Decides a call that is to be committed. The checks of a subject are served from allotments only if all of them can
   * be, and Redis decides the rest. `since` is given once the call has waited, after which it asks for no allotment.
   */
  decide(checks: Checks, mode: number, since?: number): MaybePromise<Answers> {
    const { subjects, timers, ask } = this.context;
    // Usage from an outage goes to Redis with the subject's next call, and must be there before an allotment is granted.
    // A subject that is being refused has nothing to be allotted.
    const busy = checks.map((check) => {
      const seen = subjects.find(check);
      return seen?.unrecorded || seen?.repeatable?.refusal ? undefined : seen?.busy;
    });
    if (busy.every((one) => one === undefined)) return ask(checks, mode, since);
    const now = timers.now();
    const own = checks.map((check, at) => this.#wayOf(check, busy[at], now, since === undefined));
    if (own.every((way) => way === Way.Redis)) return ask(checks, mode, since);
    const ways = checks.map(({ subjectKey }) =>
      own.reduce(
        (worst, way, at) => (way > worst && checks[at].subjectKey === subjectKey ? way : worst),
        Way.Covered,
      ),
    );
    const lacking = busy.filter(
      (_, at) => own[at] === Way.Obtainable && ways[at] !== Way.Redis,
    ) as BusySubject[];
    for (const { allotment } of lacking) if (allotment) this.#end(allotment);
    // A call that goes to Redis anyway, in a single script, would only lose by waiting for a new allotment.
    const asking =
      lacking.length > 0 &&
      ways.includes(Way.Redis) &&
      !this.context.areApart(checks) &&
      ask(checks, mode, since);
    for (const one of lacking) this.#plan(one);
    if (asking) return asking;
    const awaited = own.findIndex((way, at) => way !== Way.Covered && ways[at] !== Way.Redis);
    if (awaited >= 0)
      return this.#waitFor(busy[awaited]!.allotment!, checks[awaited].cost, checks, mode, since);

    const local = checks.map((check, at) =>
      ways[at] === Way.Covered ? spend(busy[at]!, check, now) : undefined,
    );
    const others = checks.filter((_, at) => !local[at]);
    if (others.length === 0) return local as Answers;
    const rest = ask(others, mode, since);
    return isPromise(rest) ? rest.then((answers) => join(local, answers)) : join(local, rest);
  }

  /**
   * Settles the allotment on a state, if there is one, because something else is about to ask Redis about that state.
   * So Redis never holds this process's own units against it.
   */
  giveWay(target: Target): void {
    const busy = this.#live.size > 0 ? this.context.subjects.find(target)?.busy : undefined;
    if (!busy?.allotment || busy.allotment.state === 'ended') return;
    busy.forgetRecentCalls();
    this.#end(busy.allotment);
  }

  /** Resolves when it is worth asking again about a call that has met other processes' allotments. */
  async outwait(answers: Answers): Promise<void> {
    const { subjects, timers, send } = this.context;
    const held = answers.filter(isHeldElsewhere);
    const recalls = held.map(({ check }) => {
      const busy = subjects.find(check)?.busy;
      if (!busy) return send(check, recall());
      busy.pausedUntil = timers.now() + 2 * MAX_ALLOTMENT_MS;
      return (busy.recalling ??= send(check, recall()).finally(() => (busy.recalling = undefined)));
    });
    const waitMs = Math.max(...held.map((answer) => answer.waitMs));
    await Promise.all([...recalls, new Promise<void>((resolve) => timers.after(waitMs, resolve))]);
  }

  /** Settles every allotment. */
  close(): void {
    for (const allotment of this.#live) this.#end(allotment);
  }

  #wayOf(check: Check, busy: BusySubject | undefined, now: number, mayAsk: boolean): number {
    if (busy?.target.rule !== check.rule || check.cost === 0) return Way.Redis;
    const { allotment } = busy;
    if (allotment?.covers(check, now)) return Way.Covered;
    if (allotment?.state === 'planned' || allotment?.state === 'asked') return Way.Awaited;
    return mayAsk && this.#isWorthAsking(check, busy, now) ? Way.Obtainable : Way.Redis;
  }

  #isWorthAsking({ rule, subjectKey, cost }: Check, busy: BusySubject, now: number): boolean {
    const { subjects, canReach } = this.context;
    const { calls } = busy.recent(now);
    if (calls < LEAST_CALLS || now < busy.pausedUntil || !isAllottable(rule)) return false;
    const { remaining, resetMs } =
      busy.allotment?.state === 'open' ? busy.allotment.standing(now) : subjects.standingOf(busy.target);
    const lifeMs = Math.min(lifeOf(busy, now), rule.definition.rate!.endsAllAtOnce ? resetMs : Infinity);
    return (
      calls * lifeMs >= LEAST_CALLS * MAX_ALLOTMENT_MS &&
      remaining >= SHARES_OF_WHAT_IS_LEFT * LEAST_CALLS * cost &&
      lifeMs >= 2 * subjects.roundTripMs + 2 &&
      canReach(subjectKey)
    );
  }

  /** A new allotment is asked for once the calls of the same moment have shown what is needed. */
  #plan(busy: BusySubject): void {
    const allotment = (busy.allotment = new Allotment(busy.target));
    this.#live.add(allotment);
    void Promise.resolve().then(() => this.#obtain(allotment, busy));
  }

  async #obtain(allotment: Allotment, busy: BusySubject): Promise<void> {
    const { subjects, timers, timeoutMs, send } = this.context;
    const { target, id, waitingCost } = allotment;
    const { rule } = target;
    const askedAt = timers.now();
    if (allotment.state === 'ended') return;
    if (waitingCost * SHARES_OF_WHAT_IS_LEFT > subjects.standingOf(busy.target).remaining)
      return this.#end(allotment);
    const terms: AllotmentTerms = {
      lifeMs: lifeOf(busy, askedAt),
      graceMs: Math.min(timeoutMs, MAX_GRACE_MS),
      keptMs: rule.definition.rate!.endsAllAtOnce ? undefined : 2 * rule.windowMs!,
    };
    const wanted =
      waitingCost + Math.ceil((2 * busy.recent(askedAt).units * terms.lifeMs) / MAX_ALLOTMENT_MS);
    allotment.state = 'asked';
    const sent = await send(target, allot(id, wanted, terms));
    if (allotment.state !== 'asked') return;
    const now = timers.now();
    subjects.roundTripMs = now - askedAt;
    if (sent.status !== 'done' || sent.result === 0) {
      busy.pausedUntil = now + MAX_ALLOTMENT_MS;
      // One whose reply is missing may have been granted all the same, and has to be settled.
      if (sent.status === 'done') allotment.state = 'planned';
      return this.#end(allotment);
    }
    const [, , remaining] = sent.result;
    allotment.open(sent.result, askedAt, busy.others.estimateAt(remaining, now));
    subjects.forgetRefusal(target);
    // The timer keeps the process alive, so that one which ends by itself leaves nothing counted that it did not spend.
    allotment.cancelTimer = timers.after(Math.max(0, allotment.endsAt - now), () => this.#end(allotment));
    for (const resume of allotment.waiting.splice(0)) resume();
  }

  #waitFor(
    allotment: Allotment,
    cost: number,
    checks: Checks,
    mode: number,
    given: number | undefined,
  ): Promise<Answers> {
    const since = given ?? this.context.callTime();
    allotment.waitingCost += cost;
    return new Promise((resolve) => allotment.waiting.push(() => resolve(this.decide(checks, mode, since))));
  }

  /** The calls that wait for it go on at once, so that they keep their place before whatever has ended it. */
  #end(allotment: Allotment): void {
    const { subjects, timers, send } = this.context;
    const { state, target, id, spent } = allotment;
    if (state === 'ended') return;
    allotment.state = 'ended';
    allotment.cancelTimer?.();
    this.#live.delete(allotment);
    if (state === 'open') subjects.learnStanding(target, allotment.standing(timers.now()));
    if (state !== 'planned') spent.record(target, send(target, settle(id, spent.units)));
    for (const resume of allotment.waiting.splice(0)) resume();
  }
}

export function isHeldElsewhere({ refusal }: Answer): boolean {
  return refusal?.block === HELD_ELSEWHERE;
}

/** Usage that is recorded late can bring a refusal forward by a moment, which must not cost anybody a block. */
function isAllottable({ definition: { rate } }: AppliedRule): boolean {
  return rate !== undefined && !rate.blockFor && !rate.countsRefused;
}

/** Where all usage ends at once, it does not matter how late some is recorded. */
function lifeOf(busy: BusySubject, now: number): number {
  const { windowMs, settings, definition } = busy.target.rule;
  const isRisky = !definition.rate!.endsAllAtOnce && busy.fleetUnitsPerMs(now) * windowMs! > settings.limit!;
  return Math.min(
    MAX_ALLOTMENT_MS,
    Math.floor(windowMs! / LIVES_PER_WINDOW[isRisky ? 'overLimit' : 'underLimit']),
  );
}

function spend(busy: BusySubject, check: Check, now: number): Answer {
  busy.count(check.cost, now);
  return busy.allotment!.spend(check, now);
}

/** Fills the gaps with Redis's answers. If those refuse the call, what it took from allotments goes back. */
function join(local: readonly (Answer | undefined)[], fromRedis: Answers): Answers {
  const isAllowed = allPass(fromRedis);
  let next = 0;
  return local.map((answer) => {
    if (!answer) return fromRedis[next++];
    if (isAllowed) return answer;
    void (answer.receipt as DeferredCharge).refund(answer.check.cost);
    return asUndone(answer);
  });
}
