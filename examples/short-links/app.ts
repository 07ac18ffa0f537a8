import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@headgate/core';
import express, { type Express } from 'express';
import { Accounts } from './accounts';
import { compareAlgorithms } from './algorithms';
import { pageAssets } from './assets';
import { localConsole } from './console';
import { body, flag, text, username, webAddress } from './input';
import { createLimits } from './limits';
import { Links } from './links';
import { overloadRoute } from './overload/route';
import { Problem, sendProblem } from './problem';
import { Scanner } from './scanner';
import { watchStatus } from './status';

const PACK_SIZE = 25;
const PACK_LIFE_MS = 30 * 86_400_000;

export interface AppOptions {
  store: Store;
  /** What the page calls the store. */
  storeName: string;
  /** Stands for the slow part of an export. */
  prepareExport?: () => Promise<void>;
}

/** The service's routes. Input is checked before each gate, so a malformed request costs nothing. */
export function createApp({ store, storeName, prepareExport = () => sleep(3000) }: AppOptions): Express {
  const limits = createLimits(store);
  const { credits, gates } = limits;
  const accounts = new Accounts();
  const links = new Links();
  const scanner = new Scanner();
  const readStatus = watchStatus({ storeName, limits, links, scanner });
  const { signedIn } = accounts;
  const app = express();

  app.get('/hello', gates.hello, (req, res) => {
    res.json({ hello: 'world', remaining: req.rateLimit.remaining });
  });

  app.post('/login', body({ username, password: text(200) }), gates.login, (req, res) => {
    res.json({ token: accounts.signIn(req.body.username, req.body.password) });
  });

  app.post('/links', signedIn, body({ url: webAddress }), gates.createLink, (req, res) => {
    res.status(201).json(links.add(req.user!.id, req.body.url));
  });

  app.get('/s/:code', (req, res) => {
    const link = links.find(req.params.code);
    if (!link) throw new Problem(404, 'There is no such link.');
    res.redirect(link.url);
  });

  // The order's id is the pack's id, so an order that is sent twice gives one pack.
  app.post('/packs', signedIn, body({ orderId: text(64) }), gates.buyPack, async (req, res) => {
    const granted = await credits.grant(req.user!.id, {
      id: `order:${req.body.orderId}`,
      limit: PACK_SIZE,
      per: 'total',
      expiresAt: Date.now() + PACK_LIFE_MS,
    });
    res.status(granted ? 201 : 200).json({ granted });
  });

  // The permit is held until `res.end()`, even if the client hangs up before that.
  app.post('/exports', signedIn, gates.exportLinks, async (req, res) => {
    res.type('application/x-ndjson').flushHeaders();
    await prepareExport();
    for (const link of links.ownedBy(req.user!.id)) res.write(`${JSON.stringify(link)}\n`);
    res.end();
  });

  // The scanner's failure becomes a 502, which the breaker counts.
  app.post('/scans', body({ url: webAddress }), gates.scan, async (req, res) => {
    res.json(await scanner.scan(req.body.url));
  });

  app.put('/demo/scanner', body({ broken: flag }), (req, res) => {
    scanner.broken = req.body.broken;
    res.status(204).end();
  });

  app.get('/demo/status', signedIn, async (req, res) => {
    res.json(await readStatus(req.user!, req.ip));
  });

  app.get('/demo/algorithms', async (_req, res) => {
    res.json(await compareAlgorithms());
  });

  app.use('/console', localConsole(store));

  app.post('/demo/overload', body({ shedder: flag }), overloadRoute());

  return app.use(pageAssets(), sendProblem);
}
