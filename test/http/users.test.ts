// The `user` attribute, behind the real authentication libraries.
import { ConfigError } from '@headgate/core';
import { describeSites, subjectsOf } from './site';

const load = jest.requireActual;
const SECRET = 'a secret for tests that is long enough';
const CLAIMS = { issuer: 'https://issuer.test/', audience: 'api' };
const BY_USER_OR_IP = { by: 'userOrIp', limit: 9, window: '1m' };

function bearer(subject: string) {
  const token = load('jsonwebtoken').sign({}, SECRET, { ...CLAIMS, subject, expiresIn: 600 });
  return { Authorization: `Bearer ${token}` };
}

function bearerPassport(Passport: any) {
  const verify = (token: string, done: any) => done(null, load('jsonwebtoken').verify(token, SECRET));
  const passport = new Passport().use(new (load('passport-http-bearer').Strategy)(verify));
  return [passport.initialize(), passport.authenticate('bearer', { session: false })];
}

const TOKENS: Record<string, Record<string, () => unknown[]>> = {
  Express: {
    passport: () => bearerPassport(load('passport').Passport),
    'express-jwt': () => [load('express-jwt').expressjwt({ secret: SECRET, algorithms: ['HS256'] })],
    'express-oauth2-jwt-bearer': () => [
      load('express-oauth2-jwt-bearer').auth({ ...CLAIMS, secret: SECRET, tokenSigningAlg: 'HS256' }),
    ],
  },
  Koa: {
    'koa-passport': () => bearerPassport(load('koa-passport').KoaPassport),
    'koa-jwt': () => [load('koa-jwt')({ secret: SECRET })],
  },
  Hono: { 'hono/jwt': () => [load('hono/jwt').jwt({ secret: SECRET, alg: 'HS256' })] },
};

const SESSIONS: Record<string, Record<string, (app: any) => unknown>> = {
  Express: {
    'express-session': () =>
      load('express-session')({ secret: SECRET, resave: false, saveUninitialized: false }),
    'cookie-session': () => load('cookie-session')({ secret: SECRET }),
  },
  Koa: {
    'koa-session': (app) => load('koa-session').createSession(Object.assign(app, { keys: [SECRET] })),
  },
};

describeSites((site) => {
  const [family] = site.kit.name.split(' ');

  async function countedAs(...requests: Record<string, string>[]) {
    const subjects = subjectsOf(site.guard(BY_USER_OR_IP));
    expect(await site.statuses(...requests)).toEqual(requests.map(() => 200));
    return subjects.map(({ userOrIp }) => userOrIp);
  }

  const signInAs = (user: unknown) => site.app.use(site.kit.handler((io) => (io.signIn(user), io.next())));

  for (const [library, make] of Object.entries(TOKENS[family] ?? {}))
    test(`behind ${library}, a token's subject is the user`, async () => {
      site.app.use(...make());
      expect(await countedAs(bearer('ann'), bearer('bob'))).toEqual(['user:ann', 'user:bob']);
    });

  for (const [library, make] of Object.entries(SESSIONS[family] ?? {}))
    describe(`behind ${library}`, () => {
      test.each([{ userId: 7 }, { user: { id: 7 } }, { passport: { user: 7 } }])(
        'a session with %j is the user, and one without is anonymous',
        async (content) => {
          site.app.use(make(site.app.native));
          const subjects = subjectsOf(site.guard(BY_USER_OR_IP));
          site.app.route('get', '/login', (...args: any[]) => {
            Object.assign(args[0].session, content);
            site.ok(...args);
          });
          const cookies = (await site.get('/login')).get('Set-Cookie')!;
          await site.statuses({ Cookie: cookies.map((cookie) => cookie.split(';')[0]).join('; ') }, {});
          expect(subjects.map(({ userOrIp }) => userOrIp)).toEqual(['user:7', 'ip:127.0.0.1']);
        },
      );
    });

  test.each([
    [{ id: 7, sub: 'other' }, 'user:7'],
    [{ _id: { toHexString: () => '65a1' } }, 'user:65a1'],
    [{ uid: 'u1' }, 'user:u1'],
    [{ userId: 0 }, 'user:0'],
    ['ann', 'user:ann'],
    [{}, 'ip:127.0.0.1'],
    [{ id: null, role: 'guest' }, 'ip:127.0.0.1'],
    [false, 'ip:127.0.0.1'],
  ])('the user %j counts as %s', async (user, expected) => {
    signInAs(user);
    expect(await countedAs({})).toEqual([expected]);
  });

  test.each(['user', 'userOrIp'])(
    'by %s, a user with no id is an error that asks for a callback',
    async (by) => {
      signInAs({ email: 'ann@example.com' });
      site.guard({ ...BY_USER_OR_IP, by });
      expect(await site.statuses('/')).toEqual([500]);
      expect(site.app.errors).toEqual([expect.any(ConfigError)]);
      expect(site.app.errors[0].message).toMatch(/user\S* has no "id".*"user" callback/);
    },
  );

  if (family !== 'Express') return;

  test('behind express-basic-auth, the login name is the user', async () => {
    site.app.use(load('express-basic-auth')({ users: { ann: 'secret' } }));
    expect(await countedAs({ Authorization: `Basic ${btoa('ann:secret')}` })).toEqual(['user:ann']);
  });

  test('req.oidc.user is the user', async () => {
    site.app.use((req: any, _: unknown, next: any) => ((req.oidc = { user: { sub: 'ann' } }), next()));
    expect(await countedAs({})).toEqual(['user:ann']);
  });

  test('req.auth as a function is an error, and is not called', async () => {
    const auth = jest.fn();
    site.app.use((req: any, _: unknown, next: any) => ((req.auth = auth), next()));
    site.guard(BY_USER_OR_IP);
    expect(await site.statuses('/')).toEqual([500]);
    expect([site.app.errors[0].message, auth.mock.calls]).toEqual([expect.stringContaining('req.auth'), []]);
  });
});
