import type { Batch, ScriptCall } from '../protocol/batch';

/** One sending of a batch. */
export class Flight {
  /** Whether a reply has been handed out. The same call can be answered twice, if it is sent again to find a lost reply. */
  isAnswered = false;

  constructor(
    readonly batch: Batch,
    readonly call: ScriptCall,
    readonly sentAt: number,
    /** By Redis's clock. */
    readonly deadline: number,
    /** How long Redis may take to start it. */
    readonly slackMs: number,
    /** How long the batch has waited for its slot to finish moving. */
    readonly pausedMs: number,
    /** The weight in flight when it left, its own included. */
    readonly weightInFlight: number,
  ) {}

  /** Hands out the results in a verified reply, and returns how many operations they were for. */
  accept(reply: readonly unknown[], cameAt: number): number {
    const { batch, deadline, sentAt } = this;
    this.isAnswered = true;
    const wasAbandoned = batch.abandoned;
    const source = { by: 'store', decidedAt: deadline - (reply[1] as number), sentAt } as const;
    const count = batch.accept(reply, source, cameAt);
    if (wasAbandoned) batch.conclude(true);
    return count;
  }
}
