import { startRedis } from '../../test/support/redis-server';
import {
  answer,
  click,
  openPage,
  output,
  page,
  plotted,
  service,
  shorten,
  shows,
  useBrowser,
} from '../support/page';

useBrowser();

/** The live figures. Those of the overload panels are the results of runs. */
const figures = () => page.locator('.figure b:not([id^=overload])').allInnerTexts();
const warns = (text) => shows('#connection.failing', text);
const pastLabel = (name) => output(name).and(page.locator('[data-past]')).getAttribute('data-past');

describe('on Redis', () => {
  let redis;
  beforeEach(async () => {
    redis = await startRedis();
    await openPage({ REDIS_URL: redis.url, REDIS_TIMEOUT: '1s' });
  });
  afterEach(() => redis.stop());

  test('a burst straight after a change of account is not taken for password guessing', async () => {
    await page.getByLabel('Account').selectOption('demo-pro');
    await click('Create 10 links');
    expect(await answer('Create 10')).toEqual(['10 × 201 Created']);
    await shows('#balance', '10');
    expect(await figures()).toEqual(['10', '0', '10', '0 of 3', 'closed']);
  });

  test('while Redis is away its figures are dashes, and the rest works', async () => {
    await click('Break the upstream');
    await redis.kill();
    await warns('Redis is unreachable.');
    expect(await figures()).toEqual(['0', '0', '–', '–', '–']);

    await click('Repair the upstream');
    await shows('#toggle-scanner', 'Break the upstream');
    await click('Scan 6 links');
    expect(await answer('Scan')).toEqual(['6 × 200 OK']);
    await shows('#allowed', '6');

    await shorten('https://example.com/');
    await click('Buy a pack');
    await click('Start 5 exports');
    for (const name of ['Shorten', 'Buy a pack', 'Start 5']) {
      expect(await answer(name)).toEqual([
        expect.stringMatching(/Redis.* unreachable. Try again when it is back/),
      ]);
    }

    await redis.restart();
    await shows('#connection.working', 'Limits in Redis');
    await shows('#balance', '20');
    await expect(pastLabel('Buy a pack')).resolves.toMatch(/^That was at .+, as demo-free\.$/);
  });
});

describe('in memory', () => {
  beforeEach(() => openPage());

  test("one account's figures never stand under the other's name, even if they arrive late", async () => {
    await shorten('https://example.com/');
    await shows('#balance', '19');
    const nextReading = () =>
      new Promise<any>((resolve) => void page.route('**/demo/status', resolve, { times: 1 }));
    const late = await nextReading();
    await page.getByLabel('Account').selectOption('demo-pro');
    const fresh = nextReading();
    await late.continue();
    const held = await fresh;
    expect(await page.locator('#balance, #links').allInnerTexts()).toEqual(['–', '–']);
    expect(await plotted('balance-chart')).toEqual([[], []]);
    await held.continue();
    await shows('#balance', '20');
  });

  test('an answer that comes after a change of account says whose it was', async () => {
    const order = new Promise<any>((resolve) => void page.route('**/packs', resolve));
    await click('Buy a pack');
    await page.getByLabel('Account').selectOption('demo-pro');
    await (await order).continue();
    expect(await answer('Buy a pack')).toEqual(['You bought 25 links.']);
    expect(await output('Buy a pack').getAttribute('data-past')).toMatch(/as demo-free\.$/);
  });

  test('a stopped service is a warning, with no figures, not even of the overload that it cut off', async () => {
    await click('Overload without');
    await page.locator('#overload-off-served:has-text("%")').waitFor();
    await service.stop();
    expect(await answer('Overload without')).toEqual([
      'The overload was cut off. The service is unreachable.',
    ]);
    await shows('#overload-off-served', '–');
    await warns('The service is unreachable.');
    expect(await figures()).toEqual(['–', '–', '–', '–', '–']);
    await click('Say hello');
    expect(await answer('Say hello')).toEqual(['The service is unreachable.']);
  });

  test('a frozen service is a warning too, and an order that it left unanswered is not bought twice', async () => {
    service.child.kill('SIGSTOP');
    await click('Buy a pack');
    await warns('The service is not answering.');
    expect(await figures()).toEqual(['–', '–', '–', '–', '–']);
    expect(await answer('Buy a pack')).toEqual(['The service is not answering.']);

    service.child.kill('SIGCONT');
    await shows('#connection.working', 'Limits in memory');
    await click('Buy a pack');
    expect(await answer('Buy a pack')).toEqual(['You bought 25 links.']);
    await page.reload();
    await shows('#balance', '45');
  });
});
