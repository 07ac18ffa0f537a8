import { COMMIT, NOT_BLOCKED, SCREEN, UNKNOWN_WAIT_MS } from '../../constants';
import { Answer, type Answers } from '../../model/answer';
import type { Check, Checks } from '../../model/check';
import type { Command, Sent } from '../../model/command';
import { Later } from '../../model/later';
import { type Backend, type MaybeAnswers, Unanswered } from '../../model/backend';
import { HeapBound } from '../memory/heap-bound';
import { MemoryBackend } from '../memory/memory-backend';
import { SeenInRedis } from './seen-in-redis';

const MAX_LOCAL_KEYS = 100_000;
const NOTHING_KNOWN = { remaining: 0, resetMs: 0 };

/** Answers the calls that a backend cannot, by each rule's `onStoreError`. */
export class OutageFallback implements Backend {
  readonly #local: MemoryBackend;
  readonly #seen: SeenInRedis;
  /** When the latest answer was decided, and when it came. The others of that millisecond are spared the clock. */
  #latestDecidedAt = NaN;
  #latestAt = 0;

  constructor(
    private readonly inner: Backend<MaybeAnswers>,
    private readonly clock: () => number,
  ) {
    this.#local = new MemoryBackend(new HeapBound(MAX_LOCAL_KEYS), clock);
    this.#seen = new SeenInRedis(clock);
  }

  decide(checks: Checks, mode: number, since?: number): Answers | Later<Answers> {
    const result = this.inner.decide(checks, mode, since);
    if (result instanceof Later) return result.map(this.#review);
    // Answers that are at hand are remembered ones, which say nothing new.
    return result instanceof Unanswered ? this.#answerByPolicy(result) : result;
  }

  send<Result>(check: Check, command: Command<Result>): Promise<Sent<Result>> {
    const sending = this.inner.send(check, command);
    if (check.rule.onStoreError !== 'local') return sending;
    return sending.then((sent) => {
      if (sent.status === 'done') this.#learnFromCommand(check, command, sent.result);
      // A reset that Redis has missed still clears the state that stands in for Redis.
      if (command.type.name === 'reset')
        Object.assign(this.#seen.open(check), { isNew: true, blockedUntil: 0, used: 0 });
      return sent;
    });
  }

  readonly #review = (result: MaybeAnswers): Answers => {
    if (result instanceof Unanswered) return this.#answerByPolicy(result);
    for (const answer of result) {
      const { check, source } = answer;
      if (check.rule.onStoreError === 'local' && source.by === 'store') this.#learn(answer, source.decidedAt);
    }
    return result;
  };

  #learn({ check, standing, refusal }: Answer, decidedAt: number): void {
    if (decidedAt !== this.#latestDecidedAt) {
      this.#latestDecidedAt = decidedAt;
      this.#latestAt = this.clock();
    }
    const { id, settings, behaviour } = check.rule;
    const seen = this.#seen.open(check);
    const refusedMs = refusal && (behaviour.refusesEverything?.(standing) ? refusal.waitMs : refusal.blockMs);
    seen.isNew = true;
    seen.blockedUntil = refusedMs ? this.#latestAt + refusedMs : 0;
    // A block hides how much is left.
    if (refusedMs || !behaviour.restore) return;
    seen.stateId = id;
    seen.used = settings.limit! - standing.remaining;
    seen.resetMs = standing.resetMs;
    seen.seenAt = this.#latestAt;
  }

  #learnFromCommand<Result>(check: Check, { type, args }: Command<Result>, result: Result): void {
    const blockedMs = type.blockedMs?.(result, check.rule.settings, ...args);
    if (blockedMs)
      Object.assign(this.#seen.open(check), { isNew: true, blockedUntil: this.clock() + blockedMs });
    const seen = type.addedUsage && this.#seen.find(check);
    if (seen) seen.used += type.addedUsage!(...args);
  }

  /** Replaces the local state with what Redis has said since that was last done, if it has said anything. */
  #catchUp(check: Check): void {
    const seen = this.#seen.find(check);
    if (!seen?.isNew) return;
    seen.isNew = false;
    const { id, controls, behaviour } = check.rule;
    const blockedMs = seen.blockedUntil - this.clock();
    void this.#local.send(check, controls.reset());
    if (seen.stateId === id && seen.used > 0)
      void this.#local.send(check, behaviour.restore!(seen.used, seen.resetMs, seen.seenAt));
    if (blockedMs > 0) void this.#local.send(check, controls.block(blockedMs));
  }

  #answerByPolicy({ checks, mode, error }: Unanswered): Answers {
    const denies = ({ rule, cost }: Check): boolean => rule.onStoreError === 'deny' && cost > 0;
    const localChecks = checks.filter(({ rule }) => rule.onStoreError === 'local');
    for (const check of localChecks) this.#catchUp(check);
    const localAnswers = this.#local.decide(
      localChecks,
      mode & ~(SCREEN | (checks.some(denies) ? COMMIT : 0)),
    );
    return checks.map((check) => {
      const by = check.rule.onStoreError;
      if (by === 'local') {
        const { standing, refusal, receipt } = localAnswers[localChecks.indexOf(check)];
        const source = { ...this.#local.source, by, error, store: this.#local };
        return new Answer(check, source, standing, refusal, receipt);
      }
      const waitMs = check.oversized ? Infinity : UNKNOWN_WAIT_MS;
      const refusal = denies(check) ? { waitMs, block: NOT_BLOCKED, blockMs: 0 } : undefined;
      return new Answer(check, { by, error }, NOTHING_KNOWN, refusal);
    });
  }
}
