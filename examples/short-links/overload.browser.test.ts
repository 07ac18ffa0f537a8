import { answer, click, openPage, page, plotted, useBrowser } from '../support/page';

useBrowser();
beforeEach(() => openPage());

const payingServed = async (mode) => parseInt(await page.locator(`#overload-${mode}-served`).innerText());

test('paying users get through an overload with the shedder on, and not with it off', async () => {
  await click('Overload without');
  await page.locator('#overload-off-served:has-text("%")').waitFor();
  await click('Overload with the');
  expect(await answer('Overload with the')).toEqual([expect.stringContaining('An overload is under way')]);
  expect((await answer('Overload without'))[0]).toMatch(/^Paying users: \d+ served, 0 told to come back/);
  expect(await payingServed('off')).toBeLessThan(25);
  expect((await plotted('overload-off-chart')).map((series) => series.at(-1))).toEqual([0, 0]);

  await click('Overload with the');
  expect((await answer('Overload with the'))[1]).toMatch(
    /^Free users: \d+ served, [1-9]\d+ told to come back/,
  );
  expect(await payingServed('on')).toBeGreaterThan(70);
  const [paying, free] = await plotted('overload-on-chart');
  expect(paying).toHaveLength(12);
  expect(paying.at(-1)).toBeGreaterThan(free.at(-1)!);
});
