import { SimulatedTimers } from '../../../../../test/support/simulated-timers';
import { COMMIT, OFFEND } from '../../constants';
import { createLimiter, fixedWindow } from '../../index';
import { StoreHandle } from '../../model/store';
import { MemoryBackend } from '../memory/memory-backend';
import { StateTable } from '../memory/state-table';
import { AcrossSlots } from './across-slots';

const ANN = { user: 'ann', team: 'red' };
const HOUR = 3_600_000;
const MAX_WAIT_MS = 2250;

/** Ann's call, with every subject in a slot of its own. `before` lets a rival act ahead of each of its steps. */
async function askBeside(before: (rival: any, rule: string, mode: number) => Promise<void>, commandMs = 0) {
  const timers = new SimulatedTimers();
  const clock = () => 1e12;
  const memory = new MemoryBackend(new StateTable({ maxKeys: 100 }), clock);
  const limiterOn = (backend: any) =>
    createLimiter({
      name: 'api',
      store: new StoreHandle({ backend, shared: false, clock } as any),
      rules: {
        user: fixedWindow({ limit: 1, window: '1h', by: 'user', blockFor: '1d' }),
        team: fixedWindow({ limit: 2, window: '1h', by: 'team' }),
      },
    });
  const rival = limiterOn(memory);
  const slots = new AcrossSlots({
    timers,
    groupOf: (key) => key,
    decide: (checks, mode) =>
      before(rival, checks[0].rule.name, mode).then(() => memory.decide(checks, mode)),
    expectedRoom: ([{ rule }]) => rule.settings.limit!,
    withinDeadline: async (work, since) =>
      void (await Promise.race([work, timers.sleep(since + MAX_WAIT_MS - timers.time)])),
  });
  const answered = limiterOn({
    decide: (checks, mode) => slots.decide(checks, mode, timers.time),
    send: (target, command) => timers.sleep(commandMs).then(() => memory.send(target, command)),
  })
    .consume(ANN)
    .then(({ retryAfterMs }) => ({ retryAfterMs, tookMs: timers.time }));
  await timers.pass(HOUR);
  return { ...(await answered), userLeft: (await rival.peek(ANN)).rules.user.remaining };
}

describe('a call whose one unit is taken whenever it asks', () => {
  /** The unit is back the first `returns` times that the offence is to be confirmed. */
  function ask(returns: number) {
    let taken: any;
    return askBeside(async (rival, rule, mode) => {
      if (mode === OFFEND && returns-- > 0) await taken.adjust(0);
      if (mode === COMMIT && rule === 'user') taken = await rival.consume(ANN);
    });
  }

  test.each([0, 1, 3])('is an offence, although the unit came back %i times', async (returns) => {
    expect((await ask(returns)).retryAfterMs).toBe(24 * HOUR);
  });

  test('is soon refused without a block if the unit always comes back', async () => {
    expect(await ask(Infinity)).toMatchObject({ retryAfterMs: HOUR, tookMs: 250 });
  });
});

test.each([
  ['waits for the refund and the pardon', 30, 60],
  ['waits no longer than its deadline, and is undone later', 60_000, MAX_WAIT_MS],
])('a call that a later slot refuses %s', async (_, commandMs, tookMs) => {
  const useUpTeam = async (rival, rule, mode) => {
    if (mode === COMMIT && rule === 'team')
      for (const user of ['bob', 'cy']) await rival.consume({ ...ANN, user });
  };
  expect(await askBeside(useUpTeam, commandMs)).toEqual({ retryAfterMs: HOUR, tookMs, userLeft: 1 });
});
