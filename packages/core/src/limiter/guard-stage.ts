import { AsyncLocalStorage } from 'node:async_hooks';
import { NOT_BLOCKED } from '../constants';
import { allPass, Answer, type Answers, THIS_PROCESS } from '../model/answer';
import type { RuleOwner } from '../model/applied-rule';
import type { Check } from '../model/check';
import type { Caller, Guard, GuardHold, GuardResult } from '../model/guard';
import type { RuleDefinition } from '../model/rule';
import { toAttributes } from '../model/subject';
import { isPromise, type MaybePromise } from '../values/maybe-promise';
import { BoundRule } from './bound-rule';
import type { Waiting } from './call-options';

/** One guard that has let a task in, and those that did so before it. */
export interface Passed {
  readonly guard: Guard;
  readonly hold: GuardHold;
  readonly earlier: Passed | undefined;
}

/** A request, or the work of a `run`. However many limiters it meets, each guard lets it in once. */
export interface Task extends Omit<Caller, 'signal'> {
  passed: Passed | undefined;
}

/** The task whose work is running. Tracking it slows every promise a little, so only shared guards do. */
const runningTask = new AsyncLocalStorage<Task>();
const limitersOf = new WeakMap<Guard, { count: number }>();

/** A task for a call that may be part of the one that is running. */
export function innerTask(): Task {
  return { passed: runningTask.getStore()?.passed };
}

/** Tells the guards that a task has passed that it is waiting for its client or a limiter, and not working. */
function excuseWait({ passed }: Task, waiting: Promise<unknown>): void {
  for (let each = passed; each; each = each.earlier) each.hold.excuse(waiting);
}

/** Releases a task from the guards that it has passed, which then draw no conclusion from how long it took. */
export function cancelGuardHolds({ passed }: Task): void {
  for (let each = passed; each; each = each.earlier) void each.hold.cancel();
}

/** The first stage of a limiter whose rules include a guard. The store is asked only about calls that pass it. */
export class GuardStage {
  readonly rule: BoundRule;
  readonly #guard: Guard;
  readonly #limiters: { count: number };

  constructor(
    name: string,
    definition: RuleDefinition,
    private readonly owner: RuleOwner,
  ) {
    this.rule = new BoundRule(name, definition, owner);
    this.#guard = definition.guard!(owner.shadow === true);
    this.#limiters = limitersOf.get(this.#guard) ?? { count: 0 };
    this.#limiters.count++;
    limitersOf.set(this.#guard, this.#limiters);
  }

  /**
   * Asks the guard and then, if it lets the call in, `decideRest`. A call that the rest refuses, or that fails,
   * gives back what the guard gave it.
   */
  decide(
    subject: unknown,
    task: Task,
    { signal, waitMs }: Waiting,
    decideRest: () => MaybePromise<Answers>,
  ): MaybePromise<Answers> {
    const check = this.#checkFor(subject);
    const proceed = (result: GuardResult): MaybePromise<Answers> => {
      const answer = answerTo(check, result);
      const { hold } = result;
      if (answer.refusal) return [answer];
      if (hold) task.passed = { guard: this.#guard, hold, earlier: task.passed };
      const join = (rest: Answers): Answers => {
        if (!allPass(rest)) void hold?.cancel();
        return [answer, ...rest];
      };
      const fail = (error: unknown): never => {
        void hold?.cancel();
        throw error;
      };
      try {
        const rest = decideRest();
        if (!isPromise(rest)) return join(rest);
        const joined = rest.then(join, fail);
        if (waitMs > 0) excuseWait(task, joined);
        return joined;
      } catch (error) {
        return fail(error);
      }
    };
    if (this.#hasPassed(task)) return proceed({ standing: this.#guard.standing(), waitMs: 0 });
    const result = this.#guard.enter(check, {
      signal,
      hasLeft: () => task.hasLeft?.() ?? false,
      isUploading: () => task.isUploading?.() ?? false,
    });
    return isPromise(result) ? result.then(proceed) : proceed(result);
  }

  /** The guard's part in a `peek`. It never refuses, since only a call that has queued can be shed. */
  peek(subject: unknown): Answer {
    return answerTo(this.#checkFor(subject), { standing: this.#guard.standing(), waitMs: 0 });
  }

  /** Runs a task's work, so that the calls which it makes to other limiters with this guard count as part of it. */
  within<T>(task: Task, work: () => T): T {
    return this.#limiters.count > 1 ? runningTask.run(task, work) : work();
  }

  #hasPassed({ passed }: Task): boolean {
    let each = passed;
    while (each && !(each.guard === this.#guard && each.hold.isHeld)) each = each.earlier;
    return each !== undefined;
  }

  #checkFor(subject: unknown): Check {
    return this.rule.checkForAnybody(toAttributes(subject, this.owner.by));
  }
}

function answerTo(check: Check, { standing, waitMs, hold }: GuardResult): Answer {
  const refusal = waitMs > 0 ? { waitMs, block: NOT_BLOCKED, blockMs: 0 } : undefined;
  return new Answer(check, THIS_PROCESS, standing, refusal, hold);
}
