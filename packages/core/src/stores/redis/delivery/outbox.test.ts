import { SimulatedTimers } from '../../../../../../test/support/simulated-timers';
import { Outbox } from './outbox';

function open() {
  const timers = new SimulatedTimers();
  const sent: string[][] = [];
  const outbox = new Outbox(timers, (batches) =>
    batches.forEach(({ operations }) => sent.push(operations.map(({ targets }) => targets[0].subjectKey))),
  );
  function add(subjectKey: string, script: any = 'decide') {
    const operation: any = { script, targets: [{ subjectKey }] };
    if (outbox.join(operation, 0, undefined)) return;
    const operations = [];
    const batch: any = {
      route: { script, group: 0 },
      operations,
      add: (one) => (batch.isReady = operations.push(one) === 3),
    };
    outbox.start(batch, operation, sent.length === 0);
  }
  return { timers, sent, add };
}

test('with nothing in flight, calls leave without waiting for a turn', async () => {
  const { sent, add } = open();
  add('ann');
  add('bob');
  await Promise.resolve();
  expect(sent).toEqual([['ann', 'bob']]);
});

test('behind a batch in flight, the calls of a turn travel together', async () => {
  const { timers, sent, add } = open();
  for (const subject of ['ann', 'bob', 'cy']) {
    add(subject);
    await Promise.resolve();
  }
  await timers.pass(0);
  expect(sent).toEqual([['ann'], ['bob', 'cy']]);
});

test('a batch that is ready does not wait for the end of the turn, and leaves only once', async () => {
  const { timers, sent, add } = open();
  add('ann');
  await Promise.resolve();
  for (const subject of ['bob', 'cy', 'dee']) add(subject);
  await Promise.resolve();
  expect(sent).toEqual([['ann'], ['bob', 'cy', 'dee']]);
  await timers.pass(0);
  expect(sent).toHaveLength(2);
});

test("a call joins an earlier batch unless it would overtake its own subject's command", async () => {
  const { sent, add } = open();
  add('ann');
  add('bob', 'commands');
  add('cy');
  add('bob');
  await Promise.resolve();
  expect(sent).toEqual([['ann', 'cy'], ['bob'], ['bob']]);
});
