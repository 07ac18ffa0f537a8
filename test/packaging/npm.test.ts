import { type Route, testInstalled } from './installed';
import { NPM, run, tarball } from './project';

jest.setTimeout(300_000);

const route: Route = {
  install: (project, packages, others) => run(project, [...NPM, ...packages.map(tarball), ...others]),
};

describe.each<Record<string, number | true>>([
  { koa: 2, fastify: 5, hono: 4, console: true },
  { express: 5, nest: 11, fetch: true },
])('installed from tarballs with npm, beside %j', (wanted) => testInstalled(route, wanted));
