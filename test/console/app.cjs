// One process of a service with the console, on the built packages. Its arguments are a framework, and
// the URL of Redis or of each node of a Cluster.
const { createConsole } = require('@headgate/console');
const core = require('@headgate/core');

const [framework, ...urls] = process.argv.slice(2);
const cluster =
  urls.length > 1 && require('redis').createCluster({ rootNodes: urls.map((url) => ({ url })) });
const store = core.redisStore(cluster || urls[0], { timeout: '1s' }).on('down', () => {});
const connected = cluster && cluster.connect();
const { rateLimit } = require(`@headgate/${framework}`);
const attributesOf = ({ query }) => ({ ...query });

const credits = core.quotaPacks({ name: 'credits', store, by: 'org', free: { limit: 2, per: 'month' } });
const hourly = core.slidingWindow({ limit: 3, window: '1h' });
const gates = {
  '/api': rateLimit({ name: 'api', store, by: 'org', rules: { hourly }, attributes: attributesOf }),
  '/keyed': rateLimit({ name: 'keyed', store, by: 'apiKey', rules: { hourly }, attributes: attributesOf }),
  '/login': rateLimit({ name: 'login', store, rules: { hourly } }),
  '/reports': rateLimit({ name: 'reports', store, rules: { credits }, attributes: attributesOf }),
  '/search': rateLimit({ name: 'search', store, by: 'ip', rules: { load: core.loadShedder() } }),
  '/pay': rateLimit({ name: 'payments', store, rules: { bank: core.circuitBreaker({ by: [] }) } }),
};
const consoles = {
  '/ops/console': createConsole({ store, authorize: (req) => /user=(\w+)/.exec(req.headers.cookie)?.[1] }),
  '/ops/view': createConsole({ store, authorize: () => 'guest', readOnly: true }),
};

function expressApp() {
  const app = require('express')();
  for (const [path, handler] of Object.entries(consoles)) app.use(path, handler);
  for (const [path, gate] of Object.entries(gates)) app.get(path, gate, (_req, res) => res.end());
  return app;
}

function koaApp() {
  return new (require('koa'))().use((ctx) => {
    if (gates[ctx.path]) return gates[ctx.path](ctx, async () => (ctx.body = ''));
    ctx.respond = false;
    return consoles[ctx.path](ctx.req, ctx.res);
  });
}

const listening = new Promise((resolve) => {
  const server = (framework === 'koa' ? koaApp() : expressApp()).listen(0, '127.0.0.1', () =>
    resolve(`http://127.0.0.1:${server.address().port}`),
  );
});
process.on('message', async ({ id }) => {
  await connected;
  process.send({ id, result: await listening });
});
process.on('disconnect', () => process.exit());
