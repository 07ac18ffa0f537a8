import {
  circuitBreaker,
  concurrency,
  type Cost,
  createLimiter,
  type Decision,
  fixedWindow,
  type OverrideOptions,
  type QuotaPacks,
  quotaPacks,
  slidingCounter,
  slidingWindow,
  tokenBucket,
} from '@headgate/core';
import type { Backend, Rules, Store } from '../../support/stores';
import { restoreAll } from '../packs/support';
import type { Pack, PacksSpec, Plan, RuleSpec, Scenario, Subject } from './scenario';

export type Answer = Omit<Decision, 'signal' | typeof Symbol.asyncDispose>;

/** What a scenario is played on: a real limiter and its ledger, or the model of them. */
export interface System {
  limiter: {
    consume(subject: Subject, options: { cost: Cost }): Promise<Answer>;
    peek(subject: Subject, options: { cost: Cost }): Promise<Answer>;
    run(
      subject: Subject,
      work: (signal: AbortSignal, answer: Answer) => Promise<void>,
      options: { cost: Cost },
    ): Promise<unknown>;
    reset(subject: Subject, options: { rules: string[] }): Promise<unknown>;
    block(subject: Subject, ms: number, options: { rules: string[] }): Promise<unknown>;
    override(match: Partial<Subject>, options: OverrideOptions): Promise<{ id: string }>;
    removeOverride(id: string): Promise<boolean>;
  };
  packs: {
    grant(account: string, pack: Pack): Promise<boolean>;
    revoke(account: string, id: string, options: { reclaim?: boolean }): Promise<boolean>;
    balance(account: string): Promise<{ limit: number; remaining: number; resetMs: number; packs: Pack[] }>;
    forget(account: string): Promise<unknown>;
  };
  /** Exports every account, erases it and, after `wait`, imports it again. */
  restore(wait: () => void): Promise<void>;
  /** The circuit and threshold events so far. */
  events: unknown[];
  close(): Promise<void>;
}

export type Build = (scenario: Scenario, now: () => number) => System;

function ruleOf(spec: RuleSpec, store: Store): Rules[string] {
  if (spec.kind === 'packs') {
    const { kind, ...options } = spec;
    return quotaPacks({ name: 'credits', store, by: 'key', secret: false, ...options });
  }
  if (spec.kind === 'breaker') return circuitBreaker({ ...spec.options, by: spec.shared ? [] : 'key' });
  const { free, pro } = spec.limit;
  const limit = free === pro ? free : ({ plan }: Record<string, unknown>) => spec.limit[plan as Plan];
  if (spec.kind === 'concurrency') return concurrency({ limit, lease: spec.lease });
  const { window, refill } = spec;
  const common = { blockFor: spec.blockFor, by: spec.shared ? [] : 'key' };
  switch (spec.kind) {
    case 'slidingWindow':
      return slidingWindow({ limit, window, ...common });
    case 'fixedWindow':
      return fixedWindow({ limit, window, ...common });
    case 'clockWindow':
      return fixedWindow({ limit, window, align: 'clock', ...common });
    case 'slidingCounter':
      return slidingCounter({ limit, window, ...common });
    case 'tokenBucket':
      return tokenBucket({ capacity: limit, refill, per: window, ...common });
  }
}

/** The real thing, on empty state in `backend`. */
export function on(backend: Backend): Build {
  return ({ rules: specs, shadow }, now) => {
    const store = backend(now)();
    const rules = Object.fromEntries(
      Object.entries(specs).map(([name, spec]) => [name, ruleOf(spec, store)]),
    );
    const limiter = createLimiter({ name: 'api', store, rules, shadow });
    const events: unknown[] = [];
    limiter.on('circuit', ({ rule, from, to }) => events.push([rule, from, to]));
    const packs = rules.packs as QuotaPacks;
    if ((specs.packs as PacksSpec)?.thresholds)
      packs.on('threshold', ({ account, id, threshold }) => events.push([account, id, threshold]));
    const restore = (wait: () => void) => restoreAll(packs, wait);
    return { limiter, packs, restore, events, close: () => store.close({ drain: 0 }) };
  };
}
