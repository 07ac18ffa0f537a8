// Removes one value from all that a store holds.
import type { BoundRule } from '../../limiter/bound-rule';
import type { OverrideBook } from '../../limiter/overrides/override-book';
import { EVERY_LIMITER } from '../../limiter/overrides/override-copy';
import type { Authorship, OverrideContent } from '../../limiter/overrides/parse';
import { dropUnsentSubjects, trafficTable } from '../../limiter/traffic/rings';
import { ownerOf } from '../../model/namespace';
import type { StoreHandle } from '../../model/store';
import { KEPT_REPLIES, type Place } from '../../model/upkeep';
import type { Account } from '../../rules/quota-packs/account';
import { FREE_PACK_ID } from '../../rules/quota-packs/constants';
import { hashOf, isHash } from '../../values/key-text';
import type { Published, PublishedLedger } from '../catalogue';
import { readListed } from '../listed';
import { editJournal, editListedSubjects, type JournalEditor } from '../rewriting';
import { parseAccount } from '../subjects';
import { isStateOf, sweep, type SweepOptions, valuesIn } from '../sweep';
import type { ListedOverride } from '../../limiter/overrides/types';
import type { Action } from '../types';
import { ErasedValue } from './erased-value';
import { type LabelEraser, labelEraser } from './labels';
import type { Erased, ErasurePreview } from './types';

/** The erasure of one value. Each of its steps is safe to repeat. */
export class Erasure {
  readonly value: ErasedValue;
  readonly #rules = new Map<string, readonly BoundRule[]>();
  readonly #leftLedgers = new Set<string>();
  /** Each has the namespace of the ledger that it works on. */
  readonly #labelErasers: [string, LabelEraser][] = [];
  /** The shortened keys, which show no value, of the listed subjects that have it. */
  readonly #listedKeys = new Set<string>();
  #keys = 0;
  #labels = 0;

  constructor(
    private readonly store: StoreHandle,
    private readonly book: OverrideBook,
    private readonly published: Published,
    given: unknown,
  ) {
    this.value = new ErasedValue(given, [...published.limiters.values()]);
    for (const [id, standIn] of published.limiters) {
      const rules = standIn.rebuildAll();
      this.#rules.set(id, rules);
      for (const rule of rules) {
        const eraser = labelEraser(standIn, rule, this.value);
        if (eraser) this.#labelErasers.push([rule.definition.ledger!.namespace, eraser]);
      }
    }
  }

  async preview(): Promise<ErasurePreview> {
    const accounts = this.#accounts().map(async ([ledger, account]) => {
      const { packs, upcoming, owed } = await ledger.packs.balance(account);
      const granted = [...packs, ...upcoming].filter(({ id }) => id !== FREE_PACK_ID);
      return { ledger: ledger.name, packs: granted.length, owed };
    });
    const [overrides, balances] = await Promise.all([this.#overrides(), Promise.all(accounts)]);
    return {
      bans: overrides.filter(({ block }) => block),
      accounts: balances.filter(({ packs, owed }) => packs + owed > 0),
    };
  }

  async run(authorship: Authorship, options: SweepOptions): Promise<Erased> {
    const { value, book } = this;
    // These two come first, since they leave the value in the history and in the keys of kept replies.
    const overrides = await this.#overrides();
    for (const { id } of overrides) await book.remove(EVERY_LIMITER, id, authorship);
    const ledgers = new Set<string>();
    for (const [ledger, account] of this.#accounts())
      if (await ledger.packs.forget(account)) ledgers.add(ledger.name);

    for (const standIn of this.published.limiters.values())
      for (const { key, subject } of await readListed(standIn))
        if (key && value.isIn(subject)) this.#listedKeys.add(key);
    await sweep(this.store, options, (place) => this.#eraseLabels(place).then(() => this.#visit(place)));
    let entries = await editJournal(book, this.#editor(), options.signal);
    for (const standIn of this.published.limiters.values()) {
      await dropUnsentSubjects(trafficTable(this.store, standIn.limiter.id));
      entries += await editListedSubjects(standIn, (listed) =>
        value.isIn(listed.subject) ? undefined : listed,
      );
    }
    return {
      keys: this.#keys,
      ledgers: [...ledgers],
      overrides: overrides.length,
      entries: entries + this.#labels,
      leftAttributes: [...value.elsewhere].sort(),
      leftLedgers: [...this.#leftLedgers].sort(),
    };
  }

  async #overrides(): Promise<ListedOverride[]> {
    const rows = (await this.book.read(EVERY_LIMITER)).inForce();
    return rows.flatMap(({ override, limiter }) =>
      this.value.isIn(override.match) ? { ...override, limiter } : [],
    );
  }

  #accounts(): [PublishedLedger, Account][] {
    return [...this.published.ledgers.values()].flatMap((ledger) =>
      this.value
        .formsUnder(ledger.by)
        .map((text): [PublishedLedger, Account] => [ledger, parseAccount(text)]),
    );
  }

  async #eraseLabels({ namespace, subjectKey, suffix }: Place): Promise<void> {
    for (const [ledger, eraseFrom] of this.#labelErasers) {
      const erased = ledger === namespace && !suffix ? await eraseFrom(subjectKey) : 0;
      this.#labels += erased;
    }
  }

  /** A state stays only if its rule is known to have the text under another attribute. */
  async #visit(place: Place): Promise<void> {
    const { value } = this;
    const { upkeep } = this.store.backend;
    const hashes = valuesIn(place).map((text) => (isHash(text) ? text : hashOf(text)));
    const isListed = this.#listedKeys.has(place.subjectKey);
    if (!isListed && !hashes.some((hash) => value.hasHash(hash))) return;
    const isUnder = (by: readonly string[]): boolean =>
      isListed || value.isAmong(by.map((name, at) => [name, hashes[at]]));

    const { namespace } = place;
    const owner = ownerOf(namespace);
    if (owner === 'packs') {
      const ledger = this.published.ledgers.get(namespace);
      if (!ledger || isUnder([ledger.by]))
        this.#leftLedgers.add(ledger?.name ?? namespace.replace(/^\w+:/, ''));
    } else if (owner) {
      const ruleOf = (id: number): BoundRule | undefined =>
        this.#rules.get(namespace)?.find((rule) => isStateOf(rule, id));
      const ids = (await upkeep.statesAt(place)).filter((id) => {
        const rule = ruleOf(id);
        return !rule || isUnder(rule.by);
      });
      if (ids.length === 0) return;
      await upkeep.remove(place, ids);
      this.#keys++;
    } else if (namespace === KEPT_REPLIES) {
      await upkeep.remove(place);
    }
  }

  #editor(): JournalEditor {
    const { value, published } = this;
    const fromOverride = <Content extends OverrideContent>(content: Content): Content => ({
      ...content,
      match: value.removeFrom(content.match),
      note: value.removeFromText(content.note, value.isIn(content.match)),
    });

    function fromChange(change: Action & Authorship): Action & Authorship {
      const noteOf = (isAboutIt: boolean): string | undefined => value.removeFromText(change.note, isAboutIt);
      if ('override' in change)
        return {
          ...change,
          override: fromOverride(change.override),
          note: noteOf(value.isIn(change.override.match)),
        };
      if ('subject' in change)
        return {
          ...change,
          subject: value.removeFrom(change.subject),
          note: noteOf(value.isIn(change.subject)),
        };
      if (!('account' in change)) return { ...change, note: noteOf(false) };
      const ledger = [...published.ledgers.values()].find(({ name }) => name === change.ledger);
      const by = ledger?.by ?? value.attribute ?? '';
      const { [by]: account } = value.removeFrom({ [by]: change.account });
      const isAboutIt = account !== change.account;
      return { ...change, account, id: value.removeFromText(change.id, isAboutIt), note: noteOf(isAboutIt) };
    }

    return { override: fromOverride, change: fromChange };
  }
}
