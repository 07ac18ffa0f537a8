import { faultsOf, launchBrowser } from '../../examples/support/browser';
import { Child } from '../support/child';
import { type RedisCluster, startCluster } from '../support/cluster';
import { type RedisServer, startRedis } from '../support/redis-server';
import { until } from '../support/until';

/** Real Redis or a Cluster, an Express and a Koa process on it, and the operator's tab. They are new for each test. */
export let redis: RedisServer, cluster: RedisCluster, apps: { child: Child; url: string }[], page;

/** Gives a test file all that. A test fails if the page throws, breaks its policy or asks another origin. */
export function useConsole({ isCluster = false } = {}): void {
  let browser, faults: string[];
  jest.setTimeout(60_000);
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  beforeEach(async () => {
    if (isCluster) cluster = await startCluster();
    else redis = await startRedis();
    const urls = (isCluster ? cluster.nodes : [redis]).map(({ url }) => url);
    apps = ['express', 'koa'].map((name) => ({
      child: new Child(require.resolve('./app.cjs'), [name, ...urls]),
      url: '',
    }));
    page = await browser.newPage();
    for (const app of apps) app.url = await app.child.call('address');
    page.setDefaultTimeout(15_000);
    await page.context().addCookies([{ name: 'user', value: 'ana', url: apps[0].url }]);
    faults = faultsOf(
      page,
      apps.map(({ url }) => url),
    );
  });

  afterEach(async () => {
    await Promise.all([
      page.close(),
      (isCluster ? cluster : redis).stop(),
      ...apps.map(({ child }) => child.kill()),
    ]);
    expect(faults).toEqual([]);
  });
}

export const open = (fragment = '', app = apps[0]) => page.goto(`${app.url}/ops/console${fragment}`);
export const button = (name: string | RegExp) => page.getByRole('button', { name });
export const dialog = () => page.getByRole('dialog');
export const tab = (name: string) => page.getByRole('navigation').getByRole('link', { name }).click();
export const shows = (text: string | RegExp) => page.getByText(text).first().waitFor();

/** Presses the dialog's main button, and waits for the change to be made. */
export async function confirm(verb: string): Promise<void> {
  await dialog().getByRole('button', { name: verb, exact: true }).click();
  await dialog().waitFor({ state: 'detached' });
}

/** The statuses of that many real requests, which the two processes take in turn. */
export async function send(path: string, count = 1): Promise<number[]> {
  const statuses: number[] = [];
  for (let sent = 0; sent < count; sent++) statuses.push((await fetch(apps[sent % 2].url + path)).status);
  return statuses;
}

/** Waits until each process has answered with this status, or refused for this reason. */
export async function eachAnswers(path: string, wanted: number | string): Promise<void> {
  async function isAnswered(url: string): Promise<boolean> {
    const response = await fetch(url + path);
    return response.status === wanted || (!response.ok && (await response.json()).error.code === wanted);
  }
  for (const { url } of apps) await until(`${path} answers ${wanted}`, () => isAnswered(url), 5000);
}
