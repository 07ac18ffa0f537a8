import type { StoreError } from '../../../errors';
import type { Target } from '../../../model/applied-rule';
import type { Command, Delivery, Finished, Sent } from '../../../model/command';
import { REPLY_HEADER_SIZE } from '../constants';
import type { Script } from '../scripts/generate';
import { Batch, type Request } from './batch';
import type { EncodedCommand } from './encoder';
import { Operation, type Patience } from './operation';

const MAY_RUN_TWICE: readonly Delivery[] = ['read', 'report'];

/** What the way to Redis needs to know of a command, be it a rule's, a table's or the store's own. */
export interface RedisCommand<Result = unknown> {
  readonly type: Pick<Command<Result>['type'], 'name' | 'delivery' | 'isUrgent' | 'merge'>;
  readonly args: readonly unknown[];
}

/** A command that waits for Redis. Its caller hears of it once, or twice if an outage postpones it. */
export class PendingCommand extends Operation {
  readonly subjectKey: string;
  readonly targets: readonly Target[];
  readonly script: Script;
  readonly patience: Patience;
  readonly isUrgent: boolean;

  constructor(
    readonly encoded: EncodedCommand,
    public command: RedisCommand,
    /** Tells whoever waits for the command now. */
    private tell: (sent: Sent<unknown>) => void,
  ) {
    super();
    const { delivery, isUrgent = false } = command.type;
    this.subjectKey = encoded.subjectKey;
    this.targets = encoded.targets;
    this.script = encoded.script;
    this.patience = delivery === 'adjustment' || delivery === 'release' ? 'outage' : 'none';
    this.isUrgent = isUrgent;
  }

  complete(result: unknown): void {
    const { isWanted } = this;
    this.moveTo('done');
    if (isWanted) this.tell({ status: 'done', result });
  }

  /** Takes over the work of a later command on the same subject, if their type allows that. Neither may have been sent. */
  absorb(later: PendingCommand): boolean {
    const { type, args } = this.command;
    const isAlike = later.command.type === type && later.targets[0].rule === this.targets[0].rule;
    const merged = isAlike && this.isWanted && type.merge?.([...args], [...later.command.args]);
    if (!merged) return false;
    this.command = { type, args: merged };
    later.moveTo('done');
    later.tell({ status: 'merged' });
    return true;
  }

  protected override tellPostponed(): void {
    const { tell } = this;
    const finished = new Promise<Finished<unknown>>((resolve) => (this.tell = resolve as typeof tell));
    tell({ status: 'postponed', finished });
  }

  protected tellFailed(error: StoreError): void {
    this.tell({ status: 'failed', error });
  }
}

/** Commands of one script. commands.lua and key-commands.lua describe the request and the results. */
export class CommandBatch extends Batch<PendingCommand> {
  protected get resultSize(): number {
    return 2;
  }

  protected request(now: number): Request {
    const commands = this.operations;
    const parts = commands.map(
      ({ encoded, command }) => `"${command.type.name}",${encoded.json(command.args, now)}`,
    );
    return {
      keys: commands.flatMap(({ encoded }) => encoded.keys),
      json: `[${parts}]`,
      mustRunOnce: commands.some(({ command }) => !MAY_RUN_TWICE.includes(command.type.delivery)),
    };
  }

  protected areResults(reply: readonly unknown[], end: number): boolean {
    const isStatus = (value: unknown): boolean => value === 0 || (Array.isArray(value) && value.length === 1);
    return reply.slice(REPLY_HEADER_SIZE, end).every((value, at) => at % 2 === 1 || isStatus(value));
  }

  protected deliver(pending: PendingCommand, reply: readonly unknown[], at: number): void {
    pending.complete(reply[at + 1]);
  }
}
