import { byId } from './dom.mjs';

const tokens = new Map<string, string>();

export function send(method: string, path: string, body?: object, token?: string): Promise<Response> {
  return fetch(path, {
    method,
    // Without this the browser sends identical GETs one after another.
    cache: 'no-store',
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  });
}

/** The body of a successful answer. Any other rejects with the service's explanation. */
export async function read<T>(response: Response): Promise<T> {
  const body = await response.json();
  if (!response.ok) throw new Error(body.detail ?? body.title);
  return body;
}

/** Sends as the chosen account, signing in first when the service knows no session of ours. */
export async function sendAsUser(method: string, path: string, body?: object): Promise<Response> {
  const username = byId<HTMLSelectElement>('account').value;
  if (tokens.has(username)) {
    const response = await send(method, path, body, tokens.get(username));
    if (response.status !== 401) return response;
  }
  const { token } = await read<{ token: string }>(
    await send('POST', '/login', { username, password: 'headgate' }),
  );
  tokens.set(username, token);
  return send(method, path, body, token);
}
