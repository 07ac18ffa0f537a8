import type { Timers } from '../../../values/timers';

/** Settles as `work` does, unless that takes longer than `timeoutMs`. No client's own timeout covers a frozen server. */
export function withTimeout<Result>(
  timers: Timers,
  timeoutMs: number,
  work: Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const cancel = timers.after(timeoutMs, () => reject(new Error('Redis did not answer in time')));
    void work.then(resolve, reject).then(cancel);
  });
}
