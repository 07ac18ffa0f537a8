import { buildSync } from 'esbuild';
import supertest from 'supertest';

/** An app with its framework and Headgate in one minified file. Each response names the route that was counted. */
function bundle(contents: string) {
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: __dirname },
    bundle: true,
    minify: true,
    platform: 'node',
    write: false,
    logLevel: 'silent',
    external: ['redis'],
    // Without the paths of the repository's tsconfig it takes the built packages, as a user's bundler does.
    tsconfigRaw: {},
  });
  const module = { exports: {} as any };
  new Function('module', 'exports', 'require', outputFiles[0].text)(module, module.exports, require);
  return async (path: string) => (await supertest(module.exports.listener).get(path)).text;
}

const LIMIT = `let route;
  const limit = rateLimit({ by: 'route', limit: 9, window: '1m' });
  limit.limiter.on('decision', (_, subject) => (route = subject.route));`;

test.each(['express4', 'express'])('minified, %s tells the route under a sub-app', async (name) => {
  const routeOf = bundle(`import express from '${name}';
    import { rateLimit } from '@headgate/express';
    ${LIMIT}
    const users = express().get('/users/:id', limit, (req, res) => res.send(route));
    export const listener = express().use('/:any/:thing', (req, res, next) => next()).use('/t/:tenant', users);`);
  expect(await routeOf('/T/a/users/1')).toBe('GET /t/:tenant/users/:id');
});

test.each(['koa2', 'koa'])('minified, %s tells the route under a nested router', async (name) => {
  const routeOf = bundle(`import Koa from '${name}';
    import Router from '@koa/router';
    import { rateLimit } from '@headgate/koa';
    ${LIMIT}
    const users = new Router().get('/users/:id', limit, (ctx) => (ctx.body = route));
    export const listener = new Koa().use(new Router().use('/t/:tenant', users.routes()).routes()).callback();`);
  expect(await routeOf('/t/a/users/1')).toBe('GET /t/:tenant/users/:id');
});
