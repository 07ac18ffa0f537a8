import { StoreError } from '@headgate/core';
import type { SweepOptions } from '@headgate/core/operator';
import { countInWords } from '../../words';
import { EXIT, exitCodeOfSignal, Failure, stopRequested } from '../exit';
import { withProgress } from '../output/progress';

const TO_FINISH = 'Run the command again to finish it.';

/** Runs work that goes through all keys. It shows progress after `doing`, and Ctrl+C stops it in order. */
export async function sweeping<Result>(
  doing: string,
  work: (options: Pick<SweepOptions, 'onProgress' | 'signal'>) => Promise<Result>,
): Promise<Result> {
  let keys = 0;
  const controller = new AbortController();
  void stopRequested().then((signal) =>
    controller.abort(
      new Failure(exitCodeOfSignal(signal), `Stopped after ${countInWords(keys, 'key')}. ${TO_FINISH}`),
    ),
  );
  try {
    return await withProgress(
      () => `${doing}: looked at ${countInWords(keys, 'key')}`,
      () => work({ onProgress: (seen) => (keys = seen), signal: controller.signal }),
    );
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    throw new Failure(EXIT.redis, `${error.message.replace(/\.$/, '')}. ${TO_FINISH}`);
  }
}
