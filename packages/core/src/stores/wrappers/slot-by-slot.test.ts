import { SimulatedTimers } from '../../../../../test/support/simulated-timers';
import { OFFEND, SCREEN } from '../../constants';
import { createLimiter, fixedWindow } from '../../index';
import { StoreHandle } from '../../model/store';
import { MemoryBackend } from '../memory/memory-backend';
import { SlotBySlot } from './slot-by-slot';

const ANN = { user: 'ann', team: 'red' };
const DAY = 86_400_000;

/** Ann's one unit is taken by a rival whenever she asks, and is back the first `returns` times that she confirms. */
async function askAgainstRival(returns: number) {
  const timers = new SimulatedTimers();
  const memory = new MemoryBackend({ maxKeys: 100 }, () => 1e12);
  const limiterOn = (backend: any) =>
    createLimiter({
      name: 'api',
      store: new StoreHandle({ backend, shared: false, clock: () => 1e12 } as any),
      rules: {
        user: fixedWindow({ limit: 1, window: '1h', by: 'user', blockFor: '1d' }),
        team: fixedWindow({ limit: 100, window: '1h', by: 'team' }),
      },
    });
  const rival = limiterOn(memory);
  let taken: any;
  const contested: any = {
    async decide(checks: any, step: number) {
      if (step === OFFEND && returns-- > 0) await taken.adjust(0);
      if (step === SCREEN && checks[0].rule.name === 'user') taken = await rival.consume(ANN);
      return memory.decide(checks, step);
    },
  };
  const slots = new SlotBySlot(contested, { timers, slotOf: (key) => key, now: timers.now });
  const asking = limiterOn(slots).consume(ANN);
  const answered = asking.then(({ retryAfterMs }) => ({ retryAfterMs, tookMs: timers.time }));
  await timers.pass(10_000);
  return answered;
}

test.each([0, 1, 3])(
  'a call that is refused after room came back %i times is an offence',
  async (returns) => {
    expect((await askAgainstRival(returns)).retryAfterMs).toBe(DAY);
  },
);

test('a call whose offence is never confirmed is refused without a block, in a bounded time', async () => {
  expect(await askAgainstRival(Infinity)).toEqual({ retryAfterMs: DAY / 24, tookMs: 250 });
});
