import request from 'supertest';
import { until } from '../support/until';
import { hourly, published, start, useServices } from './support';

const service = useServices();

/** Serves the console beside a limiter that refuses ann. */
async function serve(...args: string[]) {
  const { store, where, run } = service();
  const limiter = await published(store, { rules: { hourly: hourly(1) } }, { user: 'ann' });
  const { child, output, ended } = start(['console', ...args, ...where]);
  const link = new URL(await until('the link is printed', () => output.stdout.trim()));
  const signIn = () => request(link.origin).get(link.pathname + link.search);
  const reset = (cookie: string) =>
    request(link.origin)
      .post(`${link.pathname}?call=reset`)
      .set('Cookie', cookie)
      .send({ limiter: '1:api', rule: 'hourly', subject: { user: 'ann' } });
  const stop = () => (child.kill('SIGINT'), ended);
  return { limiter, link, signIn, reset, stop, run };
}

const cookieOf = ({ headers }: request.Response) => headers['set-cookie'][0].split(';')[0];

test.concurrent('signs in once, on loopback, and stops on SIGINT', async () => {
  const { limiter, link, signIn, reset, stop, run } = await serve('--author', 'bo');
  const get = (query = '') => request(link.origin).get(link.pathname + query);
  expect(link.hostname).toBe('127.0.0.1');
  await get().expect(403);
  await get('?token=guess').expect(403);
  await signIn().set('Host', `rebound.test:${link.port}`).expect(403);

  const first = await signIn().expect(303).expect('Location', link.pathname);
  expect(first.headers['set-cookie'][0]).toMatch(`; Path=${link.pathname}; HttpOnly; SameSite=Lax`);
  const cookie = cookieOf(first);
  await signIn().expect(403);
  await reset(`headgate-session=${link.searchParams.get('token')}`).expect(403);
  await get().set('Cookie', cookie).set('Host', 'rebound.test').expect(403);
  await get()
    .set('Cookie', `theme=dark; ${cookie}`)
    .expect(200, /Headgate console/);

  expect((await reset(cookie).expect(200)).body.operator).toBe('bo');
  expect((await limiter.consume('ann')).allowed).toBe(true);
  expect(await run(`console --port ${link.port}`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--port'),
  });
  expect((await stop()).code).toBe(0);
});

test.concurrent('changes nothing with --read-only', async () => {
  const { limiter, signIn, reset, stop } = await serve('--read-only');
  await reset(cookieOf(await signIn())).expect(403, /read-only/);
  expect((await limiter.consume('ann')).allowed).toBe(false);
  await stop();
});
