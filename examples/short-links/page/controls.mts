import type { Link } from '../links.js';
import { read, send, sendAsUser } from './client.mjs';
import { byId, element } from './dom.mjs';
import { log, logAnswers, logFailure } from './log.mjs';

const SAMPLE = { url: 'https://example.com/' };

function atOnce(count: number, request: () => Promise<Response>): Promise<Response[]> {
  return Promise.all(Array.from({ length: count }, request));
}

async function inTurn(count: number, request: () => Promise<Response>): Promise<Response[]> {
  const responses = [];
  while (responses.length < count) responses.push(await request());
  return responses;
}

function onClick(id: string, title: string, act: (button: HTMLButtonElement) => Promise<Response[]>): void {
  const button = byId<HTMLButtonElement>(id);
  button.addEventListener('click', () => {
    button.disabled = true;
    act(button)
      .then((responses) => logAnswers(title, responses))
      .catch((error) => logFailure(title, error))
      .finally(() => (button.disabled = false));
  });
}

async function shorten(typed: string): Promise<void> {
  const { code, url } = await read<Link>(await sendAsUser('POST', '/links', { url: typed }));
  const href = `${location.origin}/s/${code}`;
  log(url, element('a', { href }, href));
}

/** Makes each button send its requests and log the answers. */
export function connectControls(): void {
  onClick('burst-hello', 'GET /hello', () => atOnce(15, () => send('GET', '/hello')));
  onClick('burst-links', 'POST /links', () => atOnce(10, () => sendAsUser('POST', '/links', SAMPLE)));
  onClick('burst-logins', 'POST /login', () =>
    atOnce(8, () => send('POST', '/login', { username: 'admin', password: crypto.randomUUID() })),
  );
  onClick('buy-pack', 'POST /packs', async () => [
    await sendAsUser('POST', '/packs', { orderId: crypto.randomUUID() }),
  ]);
  onClick('burst-exports', 'POST /exports', () => atOnce(5, () => sendAsUser('POST', '/exports')));
  onClick('burst-scans', 'POST /scans', () => inTurn(6, () => send('POST', '/scans', SAMPLE)));
  onClick('toggle-scanner', 'PUT /demo/scanner', async ({ dataset }) => [
    await send('PUT', '/demo/scanner', { broken: dataset.broken !== 'true' }),
  ]);

  byId('shorten').addEventListener('submit', (event) => {
    event.preventDefault();
    const typed = byId<HTMLInputElement>('url').value;
    shorten(typed).catch((error) => logFailure(typed, error));
  });
}
