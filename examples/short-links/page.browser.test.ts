import {
  answer,
  button,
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
beforeEach(() => openPage());

const sum = (values) => values.reduce((total, value) => total + value, 0);

test('a burst shows as allowed and refused calls', async () => {
  await click('Say hello 15 times');
  expect((await answer('Say hello')).slice(0, 2)).toEqual([
    '10 × 200 OK',
    expect.stringMatching(/429 Too many hellos for one minute. Try again in \d+ seconds.$/),
  ]);
  await shows('#refused', '5');
  expect(await page.locator('#allowed').innerText()).toBe('10');
  expect((await plotted('calls-chart')).map(sum)).toEqual([10, 5]);
});

test('guessing passwords is cut off after five', async () => {
  await click('Guess 8 passwords');
  expect((await answer('Guess')).slice(0, 2)).toEqual([
    '5 × 401 Wrong username or password.',
    expect.stringContaining('429 Too many wrong passwords for this account. Try again in'),
  ]);
  await shows('#refused', '3');
});

test("links spend the chosen account's balance, and a pack adds to it", async () => {
  await page.getByLabel('Account').selectOption('demo-pro');
  await click('Create 10 links');
  await shows('#balance', '10');
  await click('Buy a pack');
  await shows('#balance', '35');
  expect((await plotted('balance-chart')).map((series) => series.at(-1))).toEqual([10, 25]);
  await page.getByLabel('Account').selectOption('demo-free');
  await shows('#balance', '20');
});

test('three of five exports run, and their permits come back', async () => {
  await click('Start 5 exports');
  expect(await answer('Start 5')).toEqual([
    '3 × 200 OK',
    '2 × 429 Every permit is held. Try again when an export has ended.',
  ]);
  await shows('#permits', '0 of 3');
  expect(Math.max(...(await plotted('permits-chart'))[0])).toBe(3);
});

test('breaking the upstream opens the circuit, and repairing it closes it', async () => {
  await click('Break the upstream');
  await shows('#toggle-scanner', 'Repair the upstream');
  await click('Scan 6 links');
  await shows('#circuit', 'open');
  expect((await answer('Scan')).slice(0, 2)).toEqual([
    '3 × 502 The scanner failed.',
    expect.stringContaining('503 The circuit is open'),
  ]);
  await click('Repair the upstream');
  await shows('#circuit', 'half-open');
  await click('Scan 6 links');
  await shows('#circuit', 'closed');
  expect([...new Set((await plotted('circuit-chart'))[0])]).toEqual([0, 2, 1]);
});

test('the four algorithms are drawn call by call, even if they fail to load at first', async () => {
  await page.route('**/demo/algorithms', (route) => route.abort());
  await page.reload();
  await shows('#algorithms .refusal', 'The service is unreachable. Trying again…');
  await page.unroute('**/demo/algorithms');
  await page.locator('#algorithms .row').first().waitFor();
  const totals = { fixedWindow: 20, slidingWindow: 10, slidingCounter: 14, tokenBucket: 16 };
  for (const [name, total] of Object.entries(totals)) {
    const row = page.locator('#algorithms .row', { hasText: name });
    expect(await row.locator('.call.allowed').count()).toBe(total);
    expect(await row.locator('.total').innerText()).toBe(`${total} of 40`);
  }
});

test('markup in an address stays text', async () => {
  await shorten('<img src=x onerror=alert(1)>');
  expect(await answer('Shorten')).toEqual([expect.stringContaining('starts with http')]);
  await shorten('https://example.com/#&lt;img/src=x&gt;');
  await shows('#links small', 'https://example.com/#&lt;img/src=x&gt;');
  expect(await page.locator('main img').count()).toBe(0);
});

test('with no links left, the answer gives the cause, the way out and the time in words', async () => {
  await page.getByLabel('Account').selectOption('demo-pro');
  await click('Create 10 links');
  await click('Create 10 links');
  await shows('#balance', '0');
  const noLinks = /No links left\. Buy a pack, or get more free ones in \d{1,3} (hour|minute|second)s?\.$/;
  await shorten('https://example.com/');
  expect(await answer('Shorten')).toEqual([expect.stringMatching(noLinks)]);
  await click('Create 10 links');
  expect((await answer('Create 10'))[0]).toMatch(noLinks);
});

test('a link and the account are still there after following the link, and after a reload', async () => {
  await page.getByLabel('Account').selectOption('demo-pro');
  await shorten(`${service.url}/hello`);
  const [link] = await answer('Shorten');
  await page.locator('output a').click();
  await page.waitForURL(`${service.url}/hello`);
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await shows('#links a', link);
    await shows('#balance', '19');
    expect(await page.getByLabel('Account').inputValue()).toBe('demo-pro');
  }
  await page.goto(`${service.url}/?account=nobody`);
  await shows('#balance', '20');
  expect(await page.locator('#links li').count()).toBe(0);
});

test('the focus stays on a link while the list changes, and in the list when the link goes', async () => {
  await shorten('https://example.com/');
  const [link] = await answer('Shorten');
  await page.locator('#links a').focus();
  await button('Shorten').dispatchEvent('click');
  await page.locator('#links li').nth(1).waitFor();
  expect(await page.locator(':focus').allInnerTexts()).toEqual([link]);
  await page.route('**/demo/status', (route) => route.abort());
  await page.locator('#links:focus').waitFor();
});

test("under an operator's overrides, a ban is called a ban and no old number stands", async () => {
  const steer = async (limiter, effect, subject = {}) => {
    const data = { limiter: `1:${limiter}`, subject, effect };
    const headers = { Origin: service.url };
    const response = await page.request.post(`${service.url}/console?call=addOverride`, { data, headers });
    expect(await response.json()).toMatchObject({ data: expect.anything() });
  };
  await steer('scan', { block: true });
  await steer('login', { block: true }, { ip: '127.0.0.0/24' });
  await steer('hello', { factor: 0.3 });
  await steer('export', { exempt: true });
  await steer('create-link', { limits: { burst: 0 } }, { user: 'demo-free' });
  await shows(
    '#about-createLink',
    "Under an operator's override, creating links is limited to 0 in a burst.",
  );
  expect(await page.locator('.banned, .resized, .unenforced').allInnerTexts()).toEqual([
    "Under an operator's override, saying hello is limited to 3 a minute.",
    expect.stringContaining('creating links'),
    'An operator has banned you from signing in.',
    'An operator has lifted the limit on exporting.',
    'An operator has banned you from scanning.',
  ]);
  expect(await page.locator('#connection, #permits, #circuit').allInnerTexts()).toEqual([
    'Limits in memory',
    '–',
    '–',
  ]);

  const banned = '429 An operator has banned you. The ban ends when it is removed.';
  for (const [name, first] of [
    ['Scan 6', `6 × ${banned}`],
    ['Guess 8', `8 × ${banned}`],
    ['Say hello', '3 × 200 OK'],
    ['Create 10', '10 × 429 An operator has set this limit to 0.'],
  ]) {
    await click(name);
    expect((await answer(name))[0]).toBe(first);
  }
  await page.getByLabel('Account').selectOption('demo-pro');
  await shows('#balance', '20');
  expect(await page.locator('#about-createLink').innerText()).toBe('Links are paced by plan.');
});

describe('one press', () => {
  const twice = {
    'a double click': (name) => button(name).dblclick({ delay: 60 }),
    'Enter twice': async (name) => {
      await button(name).press('Enter', { delay: 60 });
      await page.keyboard.press('Enter');
    },
    'Enter held down': async (name) => {
      await button(name).focus();
      await page.keyboard.down('Enter');
      await answer(name);
      await page.keyboard.down('Enter');
      await page.keyboard.up('Enter');
    },
  };

  test.each(Object.entries(twice))('is all that %s makes', async (_, press) => {
    const sent: string[] = [];
    page.on('request', (request) => request.method() !== 'GET' && sent.push(new URL(request.url()).pathname));
    await page.getByLabel('Address to shorten').fill('https://example.com/');
    for (const name of ['Shorten', 'Buy a pack', 'the upstream']) {
      await press(name);
      await answer(name);
    }
    expect(sent).toEqual(['/links', '/packs', '/demo/scanner']);
    await shows('#balance', '44');
  });

  test('keeps the focus on its button', async () => {
    for (const each of await page.getByRole('button').all()) {
      await each.press('Enter');
      await page.locator('[aria-disabled]').waitFor({ state: 'detached' });
      expect(await page.locator(':focus').getAttribute('id')).toBe(await each.getAttribute('id'));
    }
  });
});

describe.each([
  ['a desktop', { width: 1280, height: 720 }],
  ['a phone', { width: 375, height: 667 }],
])('on %s', (_, size) => {
  beforeEach(() => page.setViewportSize(size));

  test('each answer is in view by its button, with a long address and a scrolled list', async () => {
    await page.getByLabel('Account').selectOption('demo-pro');
    await click('Create 10 links');
    await page.locator('#links li').nth(9).scrollIntoViewIfNeeded();
    await page.getByLabel('Address to shorten').fill(`https://example.com/${'a'.repeat(1900)}`);
    for (const name of ['Shorten', 'Say hello', 'Buy a pack', 'Start 5', 'Scan']) {
      await button(name).evaluate((node) => node.scrollIntoView({ block: 'end' }));
      await click(name);
      await answer(name);
      const [pressed, shown] = [(await button(name).boundingBox())!, (await output(name).boundingBox())!];
      expect(pressed.y).toBeGreaterThanOrEqual(0);
      expect(shown.y - pressed.y).toBeLessThan(100);
      expect(shown.y + shown.height).toBeLessThanOrEqual(size.height);
    }
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(size.width);
  });
});

test("its link leads to the console, which shows the page's own refusals", async () => {
  await click('Say hello 15 times');
  await answer('Say hello 15 times');
  await page.getByRole('link', { name: "operator's console" }).click();
  await page.getByText('5 refused (33%)').waitFor();
  await page.getByRole('link', { name: 'address 127.0.0.1' }).first().click();
  await page.getByText('Refused: the limit is used up.').waitFor();
});
