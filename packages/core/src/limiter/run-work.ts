import type { Decision } from '../model/decision';
import { type Ending, Interruption } from '../model/hold';
import type { Call } from './call';
import type { RunOptions } from './call-options';

/** The rejection of `limiter.run()` when the call is refused. */
export class DeniedError extends Error {
  override readonly name = 'DeniedError';

  constructor(
    /** The refusal. */
    readonly decision: Decision,
  ) {
    super(`Refused by ${decision.deniedBy.join(', ')} (${decision.reason})`);
  }
}

/** Runs the work of an allowed call, and ends the call by what became of it. */
export async function runWork<T>(
  call: Call,
  work: (signal: AbortSignal, decision: Decision) => T,
  { signal, isFailure = isNoRefusal }: RunOptions,
): Promise<Awaited<T>> {
  const cancel = (): void => call.abortSignal(signal?.reason);
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  call.keepOpen();
  let ending: Ending = { outcome: 'failure', served: false };
  try {
    const result = await work(call.signal, call);
    ending = { outcome: 'success', served: true };
    return result;
  } catch (error) {
    if (!isCancelled(signal) && !isFailure(error)) ending = { outcome: 'ignored', served: false };
    throw error;
  } finally {
    signal?.removeEventListener('abort', cancel);
    if (isCancelled(signal)) ending = { outcome: 'ignored', served: true };
    await call.end(ending);
  }
}

/** A limiter further in has kept the work from whatever this one's breaker guards. */
function isNoRefusal(error: unknown): boolean {
  return !(error instanceof DeniedError);
}

/** Whether the caller gave up. A deadline that passed, or an outer call that was stopped, is not the caller's choice. */
function isCancelled(signal: AbortSignal | undefined): boolean {
  return (
    !!signal?.aborted && signal.reason?.name !== 'TimeoutError' && !(signal.reason instanceof Interruption)
  );
}
