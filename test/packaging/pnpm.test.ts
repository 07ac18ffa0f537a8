import { type Route, testInstalled } from './installed';
import { run, tarball } from './project';

jest.setTimeout(300_000);

const PNPM = ['npx', '--yes', 'pnpm@10', 'add'];
const route: Route = {
  install: (project, packages, others) => run(project, [...PNPM, ...packages.map(tarball), ...others]),
  listing: 'node_modules/.pnpm',
};

describe.each<Record<string, number | true>>([
  { express: 4, fastify: 4, nest: 10, console: true },
  { koa: 3, hono: 5, nest: 12, fetch: true },
])('installed from tarballs with pnpm, beside %j', (wanted) => testInstalled(route, wanted));
