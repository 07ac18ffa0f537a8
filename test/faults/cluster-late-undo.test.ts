import { createLimiter } from '@headgate/core';
import { ALGORITHMS } from '../conformance/helpers';
import { DAY, HOUR, MINUTE } from '../support/clock';
import { type RedisCluster, startCluster } from '../support/cluster';
import { type Link, startLink } from '../support/link';
import { HOST } from '../support/ports';
import { until } from '../support/until';
import { connected, makeClient } from './support/clients';
import { openStore, PATIENT } from './support/store';

// The user and the team lie on different nodes.
const ANN = { user: 'ann', team: 'red' };
const BOB = { user: 'bob', team: 'red' };
const ANN_ELSEWHERE = { user: 'ann', team: 'blue' };

let cluster: RedisCluster;
let links: Link[];
let toUser: Link;
let toTeam: Link;

beforeAll(async () => {
  cluster = await startCluster();
  links = await Promise.all(cluster.primaries.map(startLink));
  const linkTo = async (subject: string) =>
    links[Math.floor(((await cluster.primaries[0].command('CLUSTER', 'KEYSLOT', subject)) * 3) / 16_384)];
  [toUser, toTeam] = await Promise.all([linkTo(ANN.user), linkTo(ANN.team)]);
  expect(toUser).not.toBe(toTeam);
});
beforeEach(() => Promise.all(cluster.primaries.map((node) => node.command('FLUSHALL'))));
afterAll(async () => {
  await Promise.all(links.map((link) => link.stop()));
  await cluster.stop();
});

describe.each(ALGORITHMS)('a %s whose charge is undone late', (_name, rule) => {
  async function twoProcesses() {
    const clock = { time: Date.UTC(2027, 0) };
    const rules = {
      user: rule({ limit: 1, window: '10s', by: 'user', blockFor: ['1m', '1h', '1d'] }),
      team: rule({ limit: 2, window: '10s', by: 'team' }),
    };
    const open = async (options: object) => {
      const client = await connected(makeClient({ library: 'redis', factory: 'createCluster', options }));
      const { store } = openStore(client, { ...PATIENT, now: () => clock.time });
      return createLimiter({ name: 'api', store, rules });
    };
    const nodeAddressMap = Object.fromEntries(
      cluster.primaries.map(({ port }, i) => [`${HOST}:${port}`, { host: HOST, port: links[i].port }]),
    );
    const quick = await open({ rootNodes: cluster.rootNodes });
    const slow = await open({ rootNodes: cluster.rootNodes, nodeAddressMap });

    /** Runs `meanwhile` when Ann's last unit is taken by a call that her team's limit will then refuse. */
    async function whileCharged(meanwhile: () => Promise<unknown>): Promise<void> {
      await slow.peek(ANN);
      for (const link of [toUser, toTeam]) link.stall('replies');
      const call = slow.consume(ANN);
      await until('both slots have found room', () => toUser.isHolding() && toTeam.isHolding());
      for (const user of [BOB.user, 'cy']) await quick.consume({ ...BOB, user });
      for (const link of [toUser, toTeam]) link.restore();
      toTeam.stall();
      await until('the user is charged', () => toTeam.isHolding());
      await meanwhile().finally(() => toTeam.restore());
      expect(await call).toMatchObject({ allowed: false, deniedBy: ['team'] });
    }

    /** Runs into Ann's limit, and returns the length of the block that earns. */
    async function offend(): Promise<number> {
      expect((await quick.consume(ANN_ELSEWHERE)).allowed).toBe(true);
      return (await quick.consume(ANN_ELSEWHERE)).retryAfterMs;
    }

    const runIntoTheCharge = async () => {
      await quick.consume(ANN_ELSEWHERE);
      expect((await quick.peek(ANN_ELSEWHERE)).reason).toBe('blocked');
    };
    return { clock, quick, whileCharged, offend, runIntoTheCharge };
  }

  test('loses the block that began meanwhile, and the offence', async () => {
    const { whileCharged, offend, runIntoTheCharge } = await twoProcesses();

    await whileCharged(runIntoTheCharge);

    expect(await offend()).toBe(MINUTE);
  });

  test('keeps the offences from before', async () => {
    const { clock, whileCharged, offend, runIntoTheCharge } = await twoProcesses();
    await offend();
    clock.time += MINUTE;

    await whileCharged(runIntoTheCharge);

    expect(await offend()).toBe(HOUR);
  });

  test('loses that block although its window has passed since', async () => {
    const { clock, whileCharged, offend, runIntoTheCharge } = await twoProcesses();

    await whileCharged(() => runIntoTheCharge().then(() => (clock.time += 30_000)));

    expect(await offend()).toBe(MINUTE);
  });

  test('keeps a block that was earned after the charge had stopped counting', async () => {
    const { clock, quick, whileCharged, offend } = await twoProcesses();

    await whileCharged(() => {
      clock.time += 20_000;
      return offend();
    });

    expect(await quick.peek(ANN_ELSEWHERE)).toMatchObject({ reason: 'blocked', retryAfterMs: MINUTE });
  });

  test.each([0, 1])('keeps a block that was set by hand after %i offences', async (offences) => {
    const { clock, quick, whileCharged, offend } = await twoProcesses();
    if (offences > 0) await offend();
    clock.time += MINUTE;

    await whileCharged(() => quick.block(ANN, '1d', { rules: ['user'] }));

    expect(await quick.peek(ANN_ELSEWHERE)).toMatchObject({ reason: 'blocked', retryAfterMs: DAY });
  });
});
