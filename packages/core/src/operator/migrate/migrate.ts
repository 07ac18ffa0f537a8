// Brings what was stored under whole secrets in line with what the limiters now keep secret.
import type { OverrideBook } from '../../limiter/overrides/override-book';
import { concealOverride } from '../../limiter/overrides/parse';
import type { StoreHandle } from '../../model/store';
import { KEPT_REPLIES, type Place } from '../../model/upkeep';
import { isHash } from '../../values/key-text';
import { Secrets } from '../../values/secrets';
import { concealChange } from '../history';
import { editJournal, editListedSubjects, type JournalEditor } from '../rewriting';
import type { Published } from '../catalogue';
import { inBatches, sweep, type SweepOptions } from '../sweep';
import { StateMover } from './state-mover';
import type { Migrated } from './types';

export async function migrate(
  store: StoreHandle,
  book: OverrideBook,
  published: Published,
  options: SweepOptions,
): Promise<Migrated> {
  const { upkeep } = store.backend;
  const { migration } = upkeep;
  const standIns = [...published.limiters.values()];
  const leftLimiters = standIns.filter(({ limiter }) => !limiter.secrets).map(({ limiter }) => limiter.id);
  if (!migration) return { states: 0, entries: 0, leftLimiters, leftAccounts: {} };

  let entries = 0;
  const movers = new Map<string, StateMover>();
  for (const standIn of standIns) {
    options.signal?.throwIfAborted();
    const mover = new StateMover(standIn, upkeep, migration);
    movers.set(standIn.limiter.id, mover);
    entries += await editListedSubjects(standIn, (listed) => mover.conceal(listed));
  }

  const wholeAccounts = new Map<string, number>();
  const replies: Place[] = [];
  async function visit(place: Place): Promise<void> {
    if (place.namespace === KEPT_REPLIES) replies.push(place);
    const ledger = published.ledgers.get(place.namespace);
    if (!ledger) return movers.get(place.namespace)?.moveFrom(place);
    if (!ledger.isSecret || place.suffix) return;
    if (!isHash(place.subjectKey)) wholeAccounts.set(ledger.name, (wholeAccounts.get(ledger.name) ?? 0) + 1);
    else if (await migration!.removeName(place)) entries++;
  }
  await sweep(store, options, visit);
  // A process that has ended leaves its last replies for ten minutes, in keys that name their subjects.
  for (const mover of movers.values())
    await inBatches(
      replies,
      async (reply) => (await mover.knowsSecretIn(reply)) && upkeep.remove(reply),
      options.signal,
    );

  const changes = await editJournal(book, editorFor(published), options.signal);
  const states = [...movers.values()].reduce((sum, { moved }) => sum + moved, 0);
  return {
    states,
    entries: entries + changes,
    leftLimiters,
    leftAccounts: Object.fromEntries(wholeAccounts),
  };
}

/** A limiter that is no longer published gets the default. Its overrides still match, whatever it keeps secret. */
function editorFor({ limiters, ledgers }: Published): JournalEditor {
  const secretsOf = (limiter: string): Secrets => limiters.get(limiter)?.secrets ?? Secrets.DEFAULT;
  return {
    override: (content, limiter) => concealOverride(content, secretsOf(limiter)),
    change(change) {
      if ('limiter' in change) return concealChange(change, secretsOf(change.limiter));
      const ledger = 'ledger' in change && [...ledgers.values()].find(({ name }) => name === change.ledger);
      return ledger ? concealChange(change, ledger.standIn.secrets, ledger.by) : change;
    },
  };
}
