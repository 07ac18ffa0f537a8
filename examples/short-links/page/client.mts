import { chosenAccount } from './account.mjs';

/** Longer than the slowest route, which is an export. */
const DEFAULT_TIMEOUT_MS = 8000;

/** A complete answer of the service. */
export interface Reply<Body = unknown> {
  response: Response;
  /** Set if the answer is JSON. */
  body: Body;
}

/** Sends as the chosen account. Rejects, in words for the reader, if no complete answer comes in time. */
export async function send<Body>(
  method: string,
  path: string,
  { body, timeoutMs = DEFAULT_TIMEOUT_MS }: { body?: object; timeoutMs?: number } = {},
): Promise<Reply<Body>> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(path, {
      method,
      // Without this the browser sends identical GETs one after another.
      cache: 'no-store',
      headers: { 'Content-Type': 'application/json', Authorization: `Bearer key-of-${chosenAccount()}` },
      body: JSON.stringify(body),
      signal,
    });
    const isJson = /\bjson\b/.test(response.headers.get('Content-Type') ?? '');
    const text = await response.text();
    return { response, body: isJson ? JSON.parse(text) : undefined };
  } catch (cause) {
    throw new Error(signal.aborted ? 'The service is not answering.' : 'The service is unreachable.', {
      cause,
    });
  }
}

/** The body of a successful GET. Any other outcome rejects. */
export async function read<Body>(path: string, timeoutMs?: number): Promise<Body> {
  const { response, body } = await send<Body>('GET', path, { timeoutMs });
  if (!response.ok) throw new Error(`The service answered ${response.status} ${response.statusText}.`);
  return body;
}
