import { ConfigError } from '@headgate/core';
import { describeSites, subjectsOf, times } from './site';

const BY_ROUTE = { by: 'route', limit: 100, window: '1m' };

describeSites((site) => {
  const passOn = site.kit.handler((io) => io.next());

  async function routesOf(middleware: unknown, ...paths: string[]) {
    const subjects = subjectsOf(middleware);
    await site.statuses(...paths);
    return subjects.map(({ route }) => route);
  }

  if (site.has('routes'))
    test('every path that reaches a handler is one route', async () => {
      const middleware = site.limit({ ...BY_ROUTE, limit: 3 });
      const subjects = subjectsOf(middleware);
      site.app.route('get', '/users/:id', middleware, site.ok);
      site.app.route('post', '/users/:id', middleware, site.ok);

      expect(await site.statuses('/users/1', '/USERS/2/')).toEqual([200, 200]);
      expect((await site.send('head', '/users/3')).status).toBe(200);
      expect(await site.statuses('/users/%34?x=1')).toEqual([429]);
      expect((await site.send('post', '/users/5')).status).toBe(200);
      expect(subjects.map(({ route }) => route)).toEqual([...times(4, 'GET /users/:id'), 'POST /users/:id']);
    });

  if (site.has('routes'))
    test("nested routers give the full template, without any parameter's value", async () => {
      const middleware = site.limit(BY_ROUTE);
      site.app.nest('/api.v1', (api) =>
        api.nest('/orgs/:org', (org) => {
          org.route('get', '/', middleware, site.ok);
          org.route('get', '/users/:id', middleware, site.ok);
        }),
      );
      const paths = ['/api.v1/orgs/a/users/1', '/API.V1/Orgs/orgs/users/users/', '/api.v1/orgs/%62/users/2'];
      expect(await routesOf(middleware, ...paths, '/api.v1/orgs/a')).toEqual([
        ...times(3, 'GET /api.v1/orgs/:org/users/:id'),
        'GET /api.v1/orgs/:org',
      ]);
    });

  if (site.has('routes'))
    test('equal paths in different routers are different routes', async () => {
      const middleware = site.limit(BY_ROUTE);
      site.app.nest('/posts', (posts) => posts.route('get', '/:id', middleware, site.ok));
      site.app.nest('/photos', (photos) => photos.route('get', '/:id', middleware, site.ok));
      expect(await routesOf(middleware, '/posts/1', '/photos/1')).toEqual([
        'GET /posts/:id',
        'GET /photos/:id',
      ]);
    });

  if (site.has('late routing'))
    test('ahead of the router it is an error that offers routes', async () => {
      site.app.use(site.limit(BY_ROUTE), site.ok);
      expect(await site.statuses('/users/1')).toEqual([500]);
      expect(site.app.errors[0]).toBeInstanceOf(ConfigError);
      expect(site.app.errors[0].message).toContain("routes: ['GET /users/:id']");
    });

  if (site.has('late routing'))
    test('routes supplies the templates there, and unmatched requests share one', async () => {
      const routes = [
        'GET /users/me',
        ' get  /users/:id/ ',
        'POST /files/:name',
        'GET /files/*rest',
        'GET /',
      ];
      const middleware = site.limit({ ...BY_ROUTE, routes });
      site.app.use(middleware, site.ok);

      const users = ['/users/1', '/USERS/2/', '/users//3?a=b', '/users/%zz'];
      expect(
        await routesOf(middleware, ...users, '/users/me', '/files/a/b', '/', '/x', '/users/1/x'),
      ).toEqual([
        ...times(4, 'GET /users/:id'),
        'GET /users/me',
        'GET /files/*rest',
        'GET /',
        'unmatched',
        'unmatched',
      ]);
      const subjects = subjectsOf(middleware);
      await site.send('head', '/users/1');
      await site.send('post', '/users/1');
      expect(subjects).toEqual([{ route: 'GET /users/:id' }, { route: 'unmatched' }]);
    });

  if (site.has('late routing'))
    test("a router's own middleware gets the route, not its own pattern", async () => {
      const middleware = site.limit({ ...BY_ROUTE, routes: ['GET /api/users/:id'] });
      site.app.nest('/api', (api) => {
        api.use('/users', middleware);
        api.route('get', '/users/:id', site.ok);
      });
      expect(await routesOf(middleware, '/api/users/1')).toEqual(['GET /api/users/:id']);
    });

  if (!site.has('late routing'))
    test('a limiter on the whole app knows the route, and invented paths share one', async () => {
      const middleware = site.limit(BY_ROUTE);
      site.app.use(middleware);
      site.app.nest('/api', (api) => api.route('get', '/users/:id', site.ok));
      const unmatched = site.has('limits on 404s') ? times(2, 'unmatched') : [];
      expect(await routesOf(middleware, '/api/users/1', '/a', '/b')).toEqual([
        'GET /api/users/:id',
        ...unmatched,
      ]);
    });

  test("no casing of a prefix gets past a router's own middleware", async () => {
    site.app.nest('/api', (api) => {
      api.use(site.limit({ limit: 1, window: '1m' }));
      api.route('get', '/x', site.ok);
    });
    if (!site.kit.name.startsWith('Koa')) {
      expect(await site.statuses('/api/x', '/API/x')).toEqual([200, 429]);
    } else {
      expect(await site.statuses('/api/x')).toEqual([500]);
      expect(site.app.errors[0].message).toMatch(/would skip this limiter for \/API\/X/);
    }
  });

  if (site.has('fall-through'))
    test('a route that the request fell through is not its route', async () => {
      const middleware = site.limit({ ...BY_ROUTE, routes: ['GET /reports'] });
      site.app.route('get', '/:anything', passOn);
      site.app.useAfterRoutes!(middleware);
      expect(await routesOf(middleware, '/reports', '/other')).toEqual(['GET /reports', 'unmatched']);
    });

  if (site.has('fall-through'))
    test('after a fall-through, the next route has its own template', async () => {
      const middleware = site.limit(BY_ROUTE);
      site.app.route('get', '/:anything', passOn);
      site.app.route('get', '/reports', middleware, site.ok);
      expect(await routesOf(middleware, '/reports')).toEqual(['GET /reports']);
    });
});
