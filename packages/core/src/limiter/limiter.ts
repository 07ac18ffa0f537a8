import { Emitter } from '../emitter';
import { DeniedError, invalid } from '../errors';
import {
  type BreakerSettings,
  type Change,
  CIRCUIT_STATES,
  HALF_OPEN,
  OPEN,
  startedProbing,
} from '../rules/circuit-breaker/circuit-breaker';
import { parseBy, parsePolicy } from '../rules/rule';
import { type Backend, parseStore, spaceName } from '../stores/backend';
import { memoryStore } from '../stores/memory/memory-store';
import { COMMIT, OFFEND, type Step } from '../stores/step';
import { type Duration, parseDuration } from '../values/duration';
import { checkCallback, checkOptions, parseChoice } from '../values/options';
import type { RuleInfo } from './bound-rule';
import { Call, type CallHost } from './call';
import { checkCost } from './cost';
import { Decider } from './decider';
import type { CircuitState, Decision, Outcome } from './decision';
import {
  type ConsumeOptions,
  LIMITER_OPTION_NAMES,
  type LimiterOptions,
  parseRules,
  type PeekOptions,
  type RunOptions,
  type TargetOptions,
} from './options';
import { RuleSet } from './rule-set';
import type { Subject } from './subject';
import { withdraw } from './wait-queue';
import { WaitingRoom } from './waiting-room';

const CONSUME_OPTION_NAMES = ['cost', 'wait', 'signal'];

/** A change of a circuit's state. */
export interface CircuitChange {
  /** The breaker's name in the limiter. */
  rule: string;
  /** The state before. */
  from: CircuitState;
  /** The state now. */
  to: CircuitState;
}

/** The events of a limiter. */
export interface LimiterEvents {
  /** Every `consume`, with the milliseconds that it took, any waiting included. */
  decision: [decision: Decision, subject: Subject, elapsedMs: number];
  /** A circuit has changed state, in the process whose call made the change. */
  circuit: [change: CircuitChange];
}

/** Makes a limiter: a set of rules that decide each call together. */
export function createLimiter(options: LimiterOptions): Limiter {
  return new Limiter(options);
}

/** A set of rules that decide each call together. Made by `createLimiter`. */
export class Limiter extends Emitter<LimiterEvents> {
  /** The `name` option. */
  readonly name: string | undefined;
  /** The `shadow` option. */
  readonly shadow: boolean;
  /** The rules' names, kinds and attributes, for adapters. */
  readonly ruleInfo: readonly RuleInfo[];
  readonly #store: Backend;
  readonly #rules: RuleSet;
  readonly #decider: Decider;
  readonly #waiting: WaitingRoom;
  readonly #host: CallHost;

  constructor(options: LimiterOptions) {
    super(['decision', 'circuit']);
    checkOptions('createLimiter()', options, LIMITER_OPTION_NAMES);
    const store = (this.#store = parseStore(options.store ?? memoryStore()));
    const shadow = (this.shadow = parseChoice('shadow', options.shadow ?? false, [true, false]));
    this.name = options.name;
    this.#rules = new RuleSet(parseRules(options, store), {
      space: spaceName(shadow ? 'shadow' : 'limiter', options.name, store),
      by: parseBy(options.by ?? 'key'),
      shadow,
      onStoreError: parsePolicy(options.onStoreError),
    });
    this.ruleInfo = this.#rules.rules.map(({ name, kind, by, dynamic }) => ({ name, kind, by, dynamic }));
    this.#decider = new Decider(store);
    this.#waiting = new WaitingRoom(store, (steps, mode) =>
      this.#decider.decide(steps, mode, this.#answered),
    );
    this.#host = {
      shadow,
      holds: this.ruleInfo.some(({ kind }) => kind === 'permits' || kind === 'breaker'),
      checkAdjustment: (cost) => checkCost(cost, this.ruleInfo, 'adjust'),
      freed: (steps) => this.#waiting.wake(steps),
      circuitChanged: (step, change) =>
        this.#circuitChanged(step, change, (step.rule.settings as BreakerSettings).openFor),
    };
  }

  /** Decides a call and, if every rule allows it, takes its cost. Neither a refusal nor an outage rejects. */
  consume(subject: Subject, options?: ConsumeOptions): Promise<Decision> {
    try {
      if (options !== undefined) checkOptions('consume()', options, CONSUME_OPTION_NAMES);
      const steps = this.#rules.steps(subject, options?.cost);
      const finish = this.listeners.decision.length === 0 ? this.#toCall : this.#announcing(subject);
      if (options?.wait === undefined && options?.signal === undefined) {
        return this.#decider.decide(steps, COMMIT | OFFEND, finish);
      }
      return this.#waitOrCancel(steps, options).then(finish);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /**
   * Consumes, runs `work` and settles. A refusal rejects with `DeniedError`. The signal aborts if a permit
   * is lost or `options.signal` aborts.
   */
  async run<T>(
    subject: Subject,
    work: (signal: AbortSignal) => T,
    options: RunOptions = {},
  ): Promise<Awaited<T>> {
    checkCallback('work', work ?? null);
    checkOptions('run()', options, [...CONSUME_OPTION_NAMES, 'isFailure']);
    const { isFailure, ...consumeOptions } = options;
    checkCallback('isFailure', isFailure);
    const call = (await this.consume(subject, consumeOptions)) as Call;
    if (!call.allowed) throw new DeniedError(call);
    const cancel = (): void => call.abort(options.signal?.reason);
    if (options.signal?.aborted) cancel();
    options.signal?.addEventListener('abort', cancel);
    let outcome: Outcome = 'failure';
    try {
      const result = await work(call.signal);
      outcome = 'success';
      return result;
    } catch (error) {
      if (isFailure && !isFailure(error)) outcome = 'ignored';
      throw error;
    } finally {
      options.signal?.removeEventListener('abort', cancel);
      await call.settle(outcome);
    }
  }

  /** The verdict and the present `remaining`, changing nothing. Leaves out rules whose attributes are missing. */
  async peek(subject: Subject, options: PeekOptions = {}): Promise<Decision> {
    checkOptions('peek()', options, ['cost']);
    const steps = this.#rules.steps(subject, options.cost, true);
    await this.#decider.peek(steps);
    return new Call(this.#host, steps, false);
  }

  /** Clears counts, blocks and breaker state; never packs or held permits. */
  async reset(subject: Subject, options: TargetOptions = {}): Promise<void> {
    const resets = this.#rules.targets('reset()', subject, options).map(async (step) => {
      const change = await this.#store.run(step, 'reset', []);
      this.#decider.outage?.forget(step);
      this.#waiting.wake([step]);
      if (change) this.#circuitChanged(step, change as Change, 0);
    });
    await Promise.all(resets);
  }

  /** Refuses the subject for that long, replacing any earlier block. On a breaker it holds the circuit open. */
  async block(subject: Subject, duration: Duration, options: TargetOptions = {}): Promise<void> {
    const durationMs = parseDuration('duration', duration);
    const blocks = this.#rules.targets('block()', subject, options).map(async (step) => {
      const change = await this.#store.run(step, 'block', [durationMs]);
      this.#decider.outage?.remember(step, durationMs);
      if (change) this.#circuitChanged(step, change as Change, durationMs);
    });
    await Promise.all(blocks);
  }

  async #waitOrCancel(
    steps: readonly Step[],
    { wait = 0, signal }: ConsumeOptions,
  ): Promise<readonly Step[]> {
    const waitMs = parseDuration('wait', wait, 0);
    if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
      throw invalid('signal', signal, "Pass an AbortSignal, such as an AbortController's signal.");
    }
    signal?.throwIfAborted();
    if (waitMs > 0 && !this.shadow && !steps.some((step) => step.oversized)) {
      return this.#waiting.wait(steps, waitMs, signal);
    }
    await this.#decider.decide(steps, COMMIT | OFFEND, this.#answered);
    return signal?.aborted ? withdraw(steps, signal) : steps;
  }

  /** Announces a circuit that an attempt has made half-open, even if the call is then undone. */
  readonly #answered = (steps: readonly Step[]): readonly Step[] => {
    if (!this.#host.holds) return steps;
    for (const step of steps) {
      if (step.rule.kind !== 'breaker' || !startedProbing(step.receipt as number)) continue;
      // Clearing the receipt's mark keeps the change from being announced twice.
      step.receipt = (step.receipt as number) - 1;
      this.#circuitChanged(step, [OPEN, HALF_OPEN], 0);
    }
    return steps;
  };

  readonly #toCall = (steps: readonly Step[]): Call => new Call(this.#host, this.#answered(steps), true);

  #announcing(subject: Subject): (steps: readonly Step[]) => Call {
    const startedAt = performance.now();
    return (steps) => {
      const call = this.#toCall(steps);
      this.emit('decision', call, subject, performance.now() - startedAt);
      return call;
    };
  }

  #circuitChanged(step: Step, [from, to]: Change, openForMs: number): void {
    if (to === OPEN && !step.fallback) this.#decider.outage?.remember(step, openForMs);
    if (from !== to)
      this.emit('circuit', { rule: step.rule.name, from: CIRCUIT_STATES[from], to: CIRCUIT_STATES[to] });
  }
}
