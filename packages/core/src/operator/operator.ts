import { randomBytes } from 'node:crypto';
import { DAY_MS } from '../constants';
import { ConfigError, invalid, show, StoreError } from '../errors';
import type { BoundRule } from '../limiter/bound-rule';
import {
  type Authorship,
  CHANGE_OPTION_NAMES,
  parseAuthorship,
  parseOverride,
} from '../limiter/overrides/parse';
import type { ChangeOptions } from '../limiter/overrides/types';
import { StoreSync } from '../limiter/steering/store-sync';
import { readTop, readTraffic, trafficTable } from '../limiter/traffic/rings';
import { statusOf } from '../limiter/verdict';
import type { Check } from '../model/check';
import { type Command, resultOf } from '../model/command';
import { parseStore, type Store } from '../model/store';
import type { QuotaPacks } from '../rules/quota-packs';
import { agreeOnSecret } from '../tables/secret';
import { Table } from '../tables/table';
import { parseDuration } from '../values/duration';
import { checkOptions } from '../values/options';
import { readLimiters, readProcesses } from './catalogue';
import { readHistory } from './history';
import { inspect, peek } from './inspect';
import { ledgerOf, StandIn } from './stand-in';
import { checkUnmasked, parseAccount, parseSubject, withFingerprints } from './subjects';
import type { Action, Circuit, Operator, PublishedLimiter, TextAttributes } from './types';

const SECRET_KEPT_MS = 30 * DAY_MS;

/** Sees and steers the limiters that use a store, in any process, from what they have published. */
export function createOperator(givenStore: Store): Operator {
  const store = parseStore(givenStore);
  const sync = StoreSync.of(store);
  const { book } = sync;

  let nextRead: Promise<PublishedLimiter[]> | undefined;

  /** This process's own limiters publish first, so that they are never behind. */
  async function limiters(): Promise<PublishedLimiter[]> {
    await sync.publishIfNew();
    // Those who ask together share one read, or a question about each limiter would read them all each time.
    return (nextRead ??= Promise.resolve().then(() => {
      nextRead = undefined;
      return readLimiters(store);
    }));
  }

  async function standInFor(id: string): Promise<StandIn> {
    const all = await limiters();
    const limiter = all.find((one) => one.id === id);
    if (limiter) return new StandIn(store, limiter);
    throw invalid('limiter', id, `Use the id of one that has published: ${show(all.map((one) => one.id))}.`);
  }

  async function tableOf(limiter: string): Promise<Table> {
    return trafficTable(store, (await standInFor(limiter)).limiter.id);
  }

  async function ledger(name: string): Promise<QuotaPacks> {
    const rules = (await limiters()).flatMap((limiter) =>
      limiter.rules.filter((rule) => rule.ledger !== undefined),
    );
    const rule = rules.find((one) => one.ledger === name);
    if (rule) return ledgerOf(rule, store);
    const known = [...new Set(rules.map((one) => one.ledger))];
    throw invalid('ledger', name, `Use one that a published limiter spends from: ${show(known)}.`);
  }

  /** The change has been made by then, and whoever hears of a failure must know that. */
  async function record(action: Action, authorship: Authorship): Promise<void> {
    try {
      await book.write({ group: '', text: JSON.stringify({ ...action, ...authorship }) });
    } catch (error) {
      throw new StoreError(
        `The change was made, but is missing from the history. ${(error as Error).message}`,
        { cause: error },
      );
    }
  }

  function send(check: Check, command: Command): Promise<unknown> {
    return resultOf(store.backend.send(check, command));
  }

  async function circuitOf(
    limiter: string,
    { rule, subject }: Pick<Circuit, 'rule' | 'subject'>,
  ): Promise<[Check, TextAttributes]> {
    const standIn = await standInFor(limiter);
    const breaker = standIn.rebuild(standIn.describe(rule));
    if (!breaker || !hasOwnControls(breaker)) throw invalid('rule', rule, 'Name a circuit breaker.');
    const attributes = parseSubject(subject, standIn);
    return [breaker.targetFor(withFingerprints(attributes)), pick(attributes, breaker.by)];
  }

  return {
    limiters,
    ledger,

    async now() {
      await book.refresh();
      return book.now();
    },

    secret: () =>
      new Table(store, 'secret').send(agreeOnSecret(randomBytes(32).toString('hex'), SECRET_KEPT_MS)),

    async processes() {
      await sync.publishIfNew();
      return readProcesses(store);
    },

    traffic: async (limiter, span) => readTraffic(await tableOf(limiter), span),

    top: async (limiter, kind) => readTop(await tableOf(limiter), kind),

    async circuits(limiter) {
      const standIn = await standInFor(limiter);
      const breakers = rebuildAll(standIn).filter(hasOwnControls);
      const refused = breakers.some(({ by }) => by.length > 0)
        ? await readTop(trafficTable(store, limiter), 'refused')
        : [];
      const circuits = breakers.flatMap((breaker) => {
        const subjects =
          breaker.by.length === 0
            ? [{}]
            : refused.filter(({ rule }) => rule === breaker.name).map(({ subject }) => subject);
        return subjects.map(async (subject) => {
          const answer = (await peek(standIn, breaker.checkFor(withFingerprints(subject), 1)))!;
          return {
            rule: breaker.name,
            subject,
            state: statusOf(answer)!.state!,
            retryAfterMs: answer.waitMs,
          };
        });
      });
      return Promise.all(circuits);
    },

    inspect: async (limiter, subject) => inspect(await standInFor(limiter), book, subject),

    overrides: async (limiter) =>
      (await book.list(limiter)).map((filed) => ({ ...filed.override, limiter: filed.limiter })),

    async override(limiter, match, options) {
      const standIn = await standInFor(limiter);
      const { content, lastsMs } = parseOverride(match, options, standIn.limiter.rules, standIn.reader);
      for (const [name, value] of Object.entries(match)) checkUnmasked(`"${name}" in match`, value);
      return book.add(limiter, content, lastsMs);
    },

    removeOverride: (id, options = {}) => book.remove(id, options, undefined),

    async reset(limiter, given, options = {}) {
      const authorship = authorshipIn('reset()', options, ['rules']);
      const standIn = await standInFor(limiter);
      const attributes = parseSubject(given, standIn);
      const rules = rulesToReset(standIn, attributes, options.rules);
      const checks = rules.map((rule) => rule.targetFor(withFingerprints(attributes)));
      await Promise.all(checks.map((check) => send(check, check.rule.controls.reset())));
      const names = rules.map(({ name }) => name);
      const subject = pick(
        attributes,
        rules.flatMap(({ by }) => by),
      );
      await record({ action: 'reset', limiter, subject, rules: names }, authorship);
      return names;
    },

    async holdCircuit(limiter, circuit, duration, options = {}) {
      const [authorship, forMs] = [
        authorshipIn('holdCircuit()', options),
        parseDuration('duration', duration),
      ];
      const [check, subject] = await circuitOf(limiter, circuit);
      await send(check, check.rule.controls.block(forMs));
      await record({ action: 'hold-circuit', limiter, rule: circuit.rule, subject, forMs }, authorship);
    },

    async closeCircuit(limiter, circuit, options = {}) {
      const authorship = authorshipIn('closeCircuit()', options);
      const [check, subject] = await circuitOf(limiter, circuit);
      await send(check, check.rule.controls.reset());
      await record({ action: 'close-circuit', limiter, rule: circuit.rule, subject }, authorship);
    },

    async grant(name, account, pack, options = {}) {
      const authorship = authorshipIn('grant()', options);
      const isNew = await (await ledger(name)).grant(parseAccount(account), pack);
      const { id, limit, per } = pack;
      if (isNew)
        await record({ action: 'grant', ledger: name, account, id: `${id}`, limit, per }, authorship);
      return isNew;
    },

    async revoke(name, account, id, options = {}) {
      const authorship = authorshipIn('revoke()', options);
      const wasLive = await (await ledger(name)).revoke(parseAccount(account), id);
      // An id that is not live is recorded all the same, and can no longer be granted.
      await record({ action: 'revoke', ledger: name, account, id }, authorship);
      return wasLive;
    },

    record: async (action, options = {}) => record(action, authorshipIn('record()', options)),

    history: (options) => readHistory(book, options),
  };
}

function authorshipIn(method: string, options: ChangeOptions, others: readonly string[] = []): Authorship {
  checkOptions(method, options, [...CHANGE_OPTION_NAMES, ...others]);
  return parseAuthorship(options);
}

function rebuildAll(standIn: StandIn): BoundRule[] {
  return standIn.limiter.rules.flatMap((rule) => standIn.rebuild(rule) ?? []);
}

/** A circuit breaker does. */
function hasOwnControls({ definition }: BoundRule): boolean {
  return definition.behaviour.controls !== undefined;
}

/** A count that everybody shares is reset only by name. */
function rulesToReset(standIn: StandIn, attributes: TextAttributes, names: unknown): BoundRule[] {
  if (names !== undefined && (!Array.isArray(names) || names.length === 0))
    throw invalid('rules', names, "Pass a list of rules' names, or leave it out.");
  const all = rebuildAll(standIn);
  const named = names?.map((name) => standIn.describe(name).name);
  const rateRules = all.filter((rule) => rule.definition.behaviour.isDefaultTarget && !hasOwnControls(rule));
  const rules = named
    ? all.filter(({ name }) => named.includes(name))
    : rateRules.filter((rule) => rule.by.length > 0 && rule.covers(attributes));
  if (rules.length > 0) return rules;
  const known =
    rateRules.map(({ name, by }) => `${name} by { ${by.join(', ')} }`).join('; ') || 'it has none';
  throw new ConfigError(
    `No rate rule counts by ${show(Object.keys(attributes))} (${known}). Nothing was reset.`,
  );
}

function pick(attributes: TextAttributes, names: readonly string[]): TextAttributes {
  return Object.fromEntries(names.map((name) => [name, attributes[name]]));
}
