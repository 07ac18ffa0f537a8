import type { Link } from '../links.js';
import { chosenAccount } from './account.mjs';
import { answerLines } from './answers.mjs';
import { send, type Reply } from './client.mjs';
import { byId } from './dom.mjs';
import { shortLink } from './links.mjs';
import { onPress } from './press.mjs';

const SAMPLE = { body: { url: 'https://example.com/' } };

async function atOnce(count: number, request: () => Promise<Reply>): Promise<Node[]> {
  return answerLines(await Promise.all(Array.from({ length: count }, request)));
}

async function inTurn(count: number, request: () => Promise<Reply>): Promise<Node[]> {
  const replies = [];
  while (replies.length < count) replies.push(await request());
  return answerLines(replies);
}

/** Makes each button send its requests and show the answers. */
export function connectControls(): void {
  onPress('burst-hello', () => atOnce(15, () => send('GET', '/hello')));
  onPress('burst-links', () => atOnce(10, () => send('POST', '/links', SAMPLE)));
  onPress('burst-logins', () =>
    atOnce(8, () => send('POST', '/login', { body: { username: 'admin', password: crypto.randomUUID() } })),
  );
  onPress('burst-exports', () => atOnce(5, () => send('POST', '/exports')));
  onPress('burst-scans', () => inTurn(6, () => send('POST', '/scans', SAMPLE)));

  onPress('shorten', async () => {
    const reply = await send<Link>('POST', '/links', { body: { url: byId<HTMLInputElement>('url').value } });
    return reply.response.ok ? [shortLink(reply.body)] : answerLines([reply]);
  });

  // An order that got no clear answer may have gone through, so that account's next press sends it again.
  const openOrders: Record<string, string> = {};
  onPress('buy-pack', async () => {
    const account = chosenAccount();
    const reply = await send('POST', '/packs', {
      body: { orderId: (openOrders[account] ??= crypto.randomUUID()) },
    });
    if (!reply.response.ok) return answerLines([reply]);
    delete openOrders[account];
    return ['You bought 25 links.'];
  });

  onPress('toggle-scanner', async ({ dataset }) => {
    const broken = dataset.broken !== 'true';
    const reply = await send('PUT', '/demo/scanner', { body: { broken } });
    if (!reply.response.ok) return answerLines([reply]);
    return [broken ? 'The upstream now fails every scan.' : 'The upstream works again.'];
  });
}
