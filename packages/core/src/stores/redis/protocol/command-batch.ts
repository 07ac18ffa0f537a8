import type { StoreError } from '../../../errors';
import type { Check } from '../../../model/check';
import type { Command, Delivery, Finished, Sent } from '../../../model/command';
import { REPLY_HEADER_SIZE } from '../constants';
import { Batch, type Operation, type Request } from './batch';
import type { EncodedRule } from './encoded-rule';

const MAY_RUN_TWICE: readonly Delivery[] = ['read', 'report'];

/** A command that waits for Redis. Its caller hears of it once, or twice if an outage postpones it. */
export class PendingCommand implements Operation {
  readonly isUrgent: boolean;
  /** Why it was postponed, if it was. */
  #outage: StoreError | undefined;

  constructor(
    readonly checks: readonly [Check],
    readonly rule: EncodedRule,
    readonly command: Command,
    public since: number,
    /** Tells whoever waits for the command now. */
    public resolve: (sent: Sent<unknown>) => void,
    /** Keeps a postponed command until the outage is over. */
    private readonly backlog: { add(command: PendingCommand): void },
  ) {
    this.isUrgent = command.type.isUrgent === true;
  }

  /** Fails or postpones the command. `conclude` follows once it is known whether it ran. */
  fail(error: StoreError): void {
    const { delivery } = this.command.type;
    if (delivery !== 'once' && delivery !== 'repeatable') return this.resolve({ status: 'failed', error });
    if (!this.#outage) {
      const tell = this.resolve;
      const finished = new Promise<Finished<unknown>>((resolve) => (this.resolve = resolve as typeof tell));
      tell({ status: 'postponed', finished });
    }
    this.#outage = error;
    if (delivery === 'repeatable') this.backlog.add(this);
  }

  /** A command that must run only once is given up unless it is known not to have run. */
  conclude(knownNotToHaveRun: boolean): void {
    if (this.command.type.delivery !== 'once') return;
    if (knownNotToHaveRun) this.backlog.add(this);
    else this.giveUp();
  }

  giveUp(): void {
    this.resolve({ status: 'failed', error: this.#outage! });
  }
}

/** Commands on rules of one type. commands.lua describes the request and the results. */
export class CommandBatch extends Batch<PendingCommand> {
  conclude(knownNotToHaveRun: boolean): void {
    for (const pending of this.operations.slice(this.next)) pending.conclude(knownNotToHaveRun);
  }

  protected get resultSize(): number {
    return 2;
  }

  protected request(now: number): Request {
    const commands = this.operations.slice(this.next);
    const keys: string[] = [];
    const parts = commands.map(({ rule, checks: [{ subjectKey }], command: { type, args } }) => {
      if (rule.algorithm.storage !== 'own-key') keys.push(rule.recordKey(subjectKey));
      if (rule.algorithm.storage !== 'record') keys.push(rule.ownKey(subjectKey));
      return `"${type.name}",${JSON.stringify(args)},${rule.json(0, now)}`;
    });
    const mustRunOnce = commands.some(({ command }) => !MAY_RUN_TWICE.includes(command.type.delivery));
    return { keys, json: `[${parts}]`, mustRunOnce };
  }

  protected areResults(reply: readonly unknown[], end: number): boolean {
    const isStatus = (value: unknown): boolean => value === 0 || (Array.isArray(value) && value.length === 1);
    return reply.slice(REPLY_HEADER_SIZE, end).every((value, at) => at % 2 === 1 || isStatus(value));
  }

  protected deliver(pending: PendingCommand, reply: readonly unknown[], at: number): void {
    pending.resolve({ status: 'done', result: reply[at + 1] });
  }

  protected reject(pending: PendingCommand, error: StoreError): void {
    pending.resolve({ status: 'failed', error });
  }
}
