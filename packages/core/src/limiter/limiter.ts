import { Emitter } from '../emitter';
import type { RuleOwner, Target } from '../model/applied-rule';
import { sendCommand } from '../model/charge';
import { resultOf } from '../model/command';
import type { CircuitChange, Decision, Peeked, Rules, UnknownRules } from '../model/decision';
import { namespaceOf, privateNamespace } from '../model/namespace';
import { parseBy, parsePolicy } from '../model/rule-options';
import { parseStore, type StoreHandle } from '../model/store';
import type { Subject, SubjectReader } from '../model/subject';
import { memoryStore } from '../stores/memory/memory-store';
import { type Duration, parseDuration } from '../values/duration';
import { checkCallback, checkOptions, parseChoice } from '../values/options';
import type { RuleInfo } from './bound-rule';
import type { Call, CallHost, Subscriber } from './call';
import {
  CONSUME_OPTION_NAMES,
  type ConsumeOptions,
  type PeekOptions,
  type RunOptions,
  type TargetOptions,
} from './call-options';
import { type CompleteSubject, Decider } from './decider';
import { GuardStage, innerTask, type Task } from './guard-stage';
import { needsSettling } from './holds';
import { noteListed, resolveListed } from './listed-subjects';
import { type DefaultRules, LIMITER_OPTION_NAMES, type LimiterOptions, parseRules } from './options';
import { LimiterOverrides, needsName } from './overrides/limiter-overrides';
import type { ChangeOptions, Override, OverrideMatch, OverrideOptions } from './overrides/types';
import { Planner } from './planner';
import { DeniedError, runWork } from './run-work';
import { parseSecrets } from './secret-option';
import { StoreSync } from './store-sync';
import { Describer } from './traffic/describer';
import { listLockout } from './traffic/lockouts';
import { readTop, trafficTable } from './traffic/rings';
import type { TopKind, TopSubject } from './traffic/types';

/** The events of a limiter. */
export interface LimiterEvents<R = UnknownRules> {
  /** Every `consume`, with the milliseconds that it took, any waiting included. It is 0 if nothing was awaited. */
  decision: [decision: Decision<R>, subject: Subject, elapsedMs: number];
  /** A circuit has changed state, in the process whose call made the change. */
  circuit: [change: CircuitChange];
}

/** Makes a limiter: a set of rules that decide each call together. */
export function createLimiter<R extends Rules = DefaultRules>(options: LimiterOptions<R>): Limiter<R> {
  return new Limiter(options);
}

/** A set of rules that decide each call together. Made by `createLimiter`. */
export class Limiter<in out R = UnknownRules> extends Emitter<LimiterEvents<R>> {
  /** The `name` option. */
  readonly name: string | undefined;
  /** The `shadow` option. */
  readonly shadow: boolean;
  /** @internal What adapters and metrics may know about its rules. */
  readonly ruleInfo: readonly RuleInfo[];
  /** @internal Set if it has a local rule. */
  readonly guardStage: GuardStage | undefined;
  readonly #store: StoreHandle;
  readonly #namespace: string;
  readonly #overrides: LimiterOverrides;
  readonly #planner: Planner;
  readonly #decider: Decider;
  /** Only a limiter with a name publishes. */
  readonly #describer: Describer | undefined;

  constructor(options: LimiterOptions) {
    super(['decision', 'circuit']);
    checkOptions('createLimiter()', options, LIMITER_OPTION_NAMES);
    const store = (this.#store = parseStore(options.store ?? memoryStore()));
    const shadow = (this.shadow = parseChoice('shadow', options.shadow ?? false, [true, false]));
    const rules = parseRules(options, store);
    const stored = rules.filter(([, { definition }]) => !definition.guard);
    const guard = rules.find(([, { definition }]) => definition.guard);
    // A limiter that stores nothing shares nothing, so it needs no name.
    const isPrivate = options.name == null && stored.length === 0;
    const owner: RuleOwner = {
      namespace: isPrivate
        ? privateNamespace()
        : namespaceOf(shadow ? 'shadow' : 'limiter', options.name, store),
      store: store.backend,
      lifetime: store.lifetime,
      secrets: parseSecrets(options.secret, rules),
      by: parseBy(options.by ?? 'key'),
      onStoreError: parsePolicy(options.onStoreError),
      shadow,
      emit: (target, { name, change }) => {
        const { rule, subject } = target;
        if (change.to === 'open')
          void this.#list(target, subject, rule.definition.circuit!.openMs(rule.settings));
        this.emit(name, { rule: rule.name, ...(subject && { subject }), ...change });
      },
    };
    const name = (this.name = options.name);
    const namespace = (this.#namespace = owner.namespace);
    const planner = (this.#planner = new Planner(stored, owner));
    const guardStage = (this.guardStage = guard && new GuardStage(guard[0], guard[1].definition, owner));
    const bound = (this.ruleInfo = guardStage ? [guardStage.rule, ...planner.rules] : planner.rules);
    const overrides = (this.#overrides = new LimiterOverrides(store, { namespace, name }, planner, bound));
    const host: CallHost = {
      shadow,
      rules: bound,
      needsEnding: {
        peeked: false,
        bare: bound.some(({ definition }) => needsSettling(definition)),
        watched: bound.some(({ definition }) => !definition.rate),
      },
      underWay: store.calls,
      freed: (answers) => this.#decider.waiting.wake(answers.map(({ check }) => check)),
    };
    const subscribers: Subscriber[] = [
      (call, _answers, subject, elapsedMs) => {
        if (elapsedMs !== undefined && isTimed()) this.emit('decision', call as Decision, subject, elapsedMs);
      },
    ];
    if (name !== undefined) {
      this.#describer = new Describer({ id: namespace, name, shadow }, bound, planner);
      subscribers.unshift(StoreSync.of(store).publisher.add(this.#describer));
    }
    const isTimed = (): boolean => this.hasListener('decision');
    this.#decider = new Decider({ planner, overrides, guardStage, store, host, subscribers, isTimed });
  }

  /** @internal The attributes that its overrides match on. */
  get matchedAttributes(): readonly string[] {
    return this.#overrides.matchedAttributes;
  }

  /** @internal What a middleware knows about its subjects. */
  get subjectReader(): SubjectReader | undefined {
    return this.#planner.reader;
  }

  /** @internal */
  set subjectReader(reader: SubjectReader | undefined) {
    this.#planner.reader = reader;
  }

  /** Decides a call and, if every rule allows it, takes its cost. Neither a refusal nor an outage rejects. */
  consume(subject: Subject, options?: ConsumeOptions<R>): Promise<Decision<R>> {
    return this.#decider.start(subject, options, 'bare') as Promise<Decision>;
  }

  /** @internal `consume` for a caller that sees the call's end, and reports that if `needsEnding` is set. */
  admit(
    subject: Subject,
    options?: ConsumeOptions<R>,
    task?: Task,
    complete?: CompleteSubject,
  ): Promise<Call> {
    return this.#decider.start(subject, options, 'watched', task, complete);
  }

  /**
   * Consumes, runs `work` and ends the call. A refusal rejects with `DeniedError`. The signal aborts if a permit
   * is lost, the store closes or `options.signal` aborts.
   */
  async run<T>(
    subject: Subject,
    work: (signal: AbortSignal, decision: Decision<R>) => T,
    options: RunOptions<R> = {},
  ): Promise<Awaited<T>> {
    checkCallback('work', work ?? null);
    checkOptions('run()', options, [...CONSUME_OPTION_NAMES, 'isFailure']);
    const { isFailure, ...consumeOptions } = options;
    checkCallback('isFailure', isFailure);
    const task = this.guardStage && innerTask();
    const call = await this.admit(subject, consumeOptions, task);
    if (!call.allowed) throw new DeniedError(call);
    if (task) return this.guardStage!.within(task, () => runWork(call, work, options));
    return runWork(call, work, options);
  }

  /** The verdict and the present `remaining`, changing nothing. Leaves out rules whose attributes are missing. */
  async peek(subject: Subject, options: PeekOptions<R> = {}): Promise<Peeked<R>> {
    checkOptions('peek()', options, ['cost']);
    return (await this.#decider.peek(
      resolveListed('peek', subject, this.#planner.rules),
      options.cost,
    )) as Decision as Peeked<R>;
  }

  /** Clears counts, blocks and breaker state; never packs or held permits. */
  async reset(subject: Subject, options: TargetOptions<R> = {}): Promise<void> {
    const resolved = resolveListed('reset', subject, this.#planner.rules);
    const resets = this.#planner.targets('reset()', resolved, options).map(async (target) => {
      await resultOf(sendCommand(target, target.rule.controls.reset()));
      this.#decider.waiting.wake([target]);
    });
    await Promise.all(resets);
  }

  /** Refuses the subject for that long, replacing any earlier block. On a breaker it holds the circuit open. */
  async block(subject: Subject, duration: Duration, options: TargetOptions<R> = {}): Promise<void> {
    const durationMs = parseDuration('duration', duration);
    const resolved = resolveListed('block', subject, this.#planner.rules);
    const targets = this.#planner.targets('block()', resolved, options);
    const blocks = targets.map((target) => sendCommand(target, target.rule.controls.block(durationMs)));
    await Promise.all([
      ...blocks.map(resultOf),
      ...targets.map((one) => this.#list(one, resolved, durationMs)),
    ]);
  }

  /** Adds an override, which every process follows within two seconds. `{}` matches everybody. */
  override(match: OverrideMatch, options: OverrideOptions<R>): Promise<Override> {
    return this.#overrides.add(match, options);
  }

  /** The overrides in force, newest first. */
  overrides(): Promise<Override[]> {
    return this.#overrides.list();
  }

  /** Ends an override. False if this limiter has none in force with that id. */
  removeOverride(id: string, options: ChangeOptions = {}): Promise<boolean> {
    return this.#overrides.remove(id, options);
  }

  /**
   * The 20 subjects with the most calls of that kind in the last five minutes, across processes. A secret, or a value
   * of over 200 characters, comes as its fingerprint, which `peek`, `reset` and `block` take only in that very `subject`
   * object. Calls that were refused because Redis was away are left out.
   */
  async top(kind: TopKind): Promise<TopSubject[]> {
    if (this.name === undefined) throw needsName('top()');
    await StoreSync.of(this.#store).publisher.publishIfNew();
    return noteListed(await readTop(trafficTable(this.#store, this.#namespace), kind));
  }

  #list(target: Target, subject: unknown, forMs: number): Promise<void> {
    return listLockout(this.#store, target, this.#describer?.valuesBehind(target, subject), forMs);
  }
}
