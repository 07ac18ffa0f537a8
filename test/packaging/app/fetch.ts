import { createServer } from 'node:http';
import { rateLimit } from '@headgate/fetch';
import type { Store } from './main.js';

export { rateLimit };

export function listen(name: string, store: Store) {
  const limit = rateLimit({ name, store, limit: 2, window: '1h', ip: (_request, peer?: string) => peer });
  const handle = limit((request: Request, _peer?: string) => {
    const decision = limit.decision(request)!;
    // @ts-expect-error The decision is typed by its rules, so a misspelt name is caught.
    void decision.rules.defualt;
    return Response.json({ remaining: decision.remaining, degraded: decision.degraded });
  });
  // @ts-expect-error The handler keeps its parameters.
  void (() => handle(new Request('http://app.test/'), 7));
  return createServer(async (req, res) => {
    const response = await handle(new Request('http://app.test/'), req.socket.remoteAddress);
    res.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  }).listen(0, '127.0.0.1');
}
