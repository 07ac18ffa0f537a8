import type { StoreError } from '../errors';
import type { Settings, State } from './algorithm';
import type { CircuitChange } from './decision';

/**
 * What becomes of a command in an outage. A `read` or a `write` fails. So does a `report`, which may also run twice, and
 * so needs no key to keep its reply. An `adjustment` or a `release` waits for the outage to end, and runs then if it has
 * not run already. Should that be impossible, an adjustment is a loss to warn of, while a lease makes up for a release.
 */
export type Delivery = 'read' | 'write' | 'report' | 'adjustment' | 'release';

/** An event of a limiter that one of its rules raises. The limiter adds the rule's name and the subject. */
export type RuleEvent = { readonly name: 'circuit'; readonly change: Pick<CircuitChange, 'from' | 'to'> };

/** An operation on one rule's state outside a decision, such as a refund or a grant. */
export interface CommandType<S extends State, R extends Settings, Args extends unknown[], Result> {
  /** The function's name among the `commands` of the rule's Lua. */
  readonly name: string;
  readonly delivery: Delivery;
  /** Whether it goes ahead of calls that are queued for a busy Redis. */
  readonly isUrgent?: boolean;
  /** Whether it is done only when the replicas have it. Such a command is a `write` that is safe to repeat. */
  readonly isDurable?: boolean;
  /** The twin of that function. Only `block`, `reset` and `pardon` have none, since the stores carry those out. */
  run?(state: S, rule: R, now: number, ...args: Args): Result;
  /** What it has done that this process must know of. */
  effect?(result: Result, rule: R, ...args: Args): CommandEffect;
  /** The arguments of one command that does the work of two which wait for an outage to end, if there are any. */
  merge?(earlier: Args, later: Args): Args | undefined;
}

/** What a command has done to a subject. The first two stay in force through an outage. */
export interface CommandEffect {
  /** For how long the subject is now refused whatever it asks. */
  readonly blockedMs?: number;
  /** It is negative for a refund. */
  readonly addedUsage?: number;
  readonly event?: RuleEvent;
}

/** A command with its arguments, ready to send. */
export interface Command<Result = unknown> {
  readonly type: CommandType<State, Settings, unknown[], Result>;
  readonly args: readonly unknown[];
}

/** Makes the function that builds a command, with its arguments and its result typed by the twin. */
export function defineCommand<S extends State, R extends Settings, Args extends unknown[], Result>(
  type: CommandType<S, R, Args, Result>,
): (...args: Args) => Command<Result> {
  return (...args) => ({ type: type as Command<Result>['type'], args });
}

/** The commands behind a limiter's `reset` and `block`. */
export type Controls = { reset(): Command; block(durationMs: number): Command };

/** The controls of a rule that has none of its own. */
export const subjectControls: Controls = {
  /** Clears a subject's block, and its counts under every algorithm and window that the rule has had. */
  reset: defineCommand({ name: 'reset', delivery: 'write' }),
  /** Refuses a subject for that long, replacing any earlier block. */
  block: defineCommand({
    name: 'block',
    delivery: 'write',
    effect: (_result, _rule, blockedMs: number) => ({ blockedMs }),
  }),
};

/** Lifts a subject's block if an offence before that time started it, and forgets the offence. */
export const pardon: (blockFor: readonly number[], before: number) => Command = defineCommand({
  name: 'pardon',
  delivery: 'adjustment',
});

/** A command is `merged` if an earlier one that waits for an outage to end has taken over its work. */
export type Finished<Result> =
  | { readonly status: 'done'; readonly result: Result }
  | { readonly status: 'merged' }
  | { readonly status: 'failed'; readonly error: StoreError };

/** What became of a command. One that is postponed waits for an outage to end. */
export type Sent<Result> =
  Finished<Result> | { readonly status: 'postponed'; readonly finished: Promise<Finished<Result>> };

/** The result of a command that no outage postpones. Rejects with a `StoreError` if it failed. */
export async function resultOf<Result>(sending: Promise<Sent<Result>>): Promise<Result> {
  const sent = await sending;
  if (sent.status === 'done') return sent.result;
  throw sent.status === 'failed'
    ? sent.error
    : new Error(`A command that is awaited cannot be ${sent.status}`);
}

/** How a command ends, even if an outage postpones it first. */
export async function finish<Result>(sending: Promise<Sent<Result>>): Promise<Finished<Result>> {
  const sent = await sending;
  return sent.status === 'postponed' ? sent.finished : sent;
}
