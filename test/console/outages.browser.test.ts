import { apps, button, confirm, dialog, open, page, redis, send, shows, tab, useConsole } from './browser';

useConsole();

const isLive = () => page.getByText('Live', { exact: true }).waitFor();

async function isStale(cause: string): Promise<void> {
  await page.getByRole('alert').getByText(cause).first().waitFor();
  await shows('These figures are not current.');
  expect(await page.getByText('Live', { exact: true }).count()).toBe(0);
  expect(await button(/^Reset/).isDisabled()).toBe(true);
}

beforeEach(async () => {
  await send('/api?org=acme', 4);
  await page.clock.install();
  await open('#lookup?is.org=acme');
  await shows('3 of 3 used');
});

test('with Redis frozen or stopped, nothing passes for current, and the page recovers by itself', async () => {
  redis.freeze();
  await isStale('cannot use Redis');
  redis.thaw();
  await isLive();

  await button(/^Reset/).click();
  await redis.kill();
  await dialog().getByRole('button', { name: 'Reset' }).click();
  await dialog().getByText('cannot use Redis').waitFor();
  await page.keyboard.press('Escape');
  await isStale('cannot use Redis');
  expect(await send('/api?org=other', 2)).toEqual([200, 200]);

  await open('#lookup?is.org=other');
  await page.getByText('3 of 3 used').waitFor({ state: 'detached' });
  await page.reload();
  await shows('cannot use Redis');

  await redis.restart();
  await open('#processes');
  await isLive();
  await send('/api?org=other', 2);
  await shows(/An outage of .* ended/);
});

test('nor when the tab has slept, the service hangs or is gone, or the operator is signed out', async () => {
  apps[0].child.pause();
  await page.clock.fastForward('01:00:00');
  await isStale('service');
  await shows('1 hour old');
  apps[0].child.resume();
  await isLive();

  await page.context().clearCookies();
  await isStale('Sign in');
  await apps[0].child.kill();
  await isStale('The service does not answer.');
});

test('a sign-in that expires loses nothing that was typed, and leaves no error behind', async () => {
  const cookies = await page.context().cookies();
  await button('Block: api').click();
  await page.getByLabel('Why').fill('a leaked key');
  await page.context().clearCookies();
  await dialog().getByRole('button', { name: 'Block' }).click();
  await dialog().getByText('Sign in').waitFor();
  await page.context().addCookies(cookies);
  await confirm('Block');
  await shows('a leaked key');

  await tab('History');
  await page.context().clearCookies();
  await page.keyboard.type('/acme\n');
  await page.getByRole('alert').getByText('Sign in').waitFor();
  await page.context().addCookies(cookies);
  await shows('3 of 3 used');
  await isLive();
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a slow look-up does not pull the operator back, and going back finds a screen as it was left', async () => {
  await tab('Traffic');
  await button('Last hour').click();
  await tab('Overrides');
  await page.getByLabel('Filter by').fill('acme');
  await shows('0 overrides found');
  await tab('Look up');
  await page.getByRole('heading', { name: 'Look up' }).click();

  const slow = new Promise<any>((resolve) =>
    page.route(/call=conceal/, (route) =>
      route.request().postData().includes('late') ? resolve(route) : route.continue(),
    ),
  );
  await page.keyboard.type('/late\n');
  const held = await slow;
  await tab('History');
  await shows('Nothing has been changed.');
  await held.continue();
  for (let poll = 0; poll < 2; poll++) await page.waitForResponse(/call=history/);
  expect(page.url()).toMatch(/#history$/);

  await page.evaluate('history.go(-3)');
  await shows('0 overrides found');
  expect(await page.getByLabel('Filter by').inputValue()).toBe('acme');
  await page.goBack();
  await page.getByRole('button', { name: 'Last hour', pressed: true }).waitFor();
});
