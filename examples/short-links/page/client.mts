import { chosenAccount } from './account.mjs';

/** Longer than the slowest route, which is an export. */
const DEFAULT_TIMEOUT_MS = 8000;

/** A complete answer of the service. */
export interface Reply<Body = unknown> {
  response: Response;
  /** Set if the answer is JSON. */
  body: Body;
}

interface SendOptions {
  body?: object;
  timeoutMs?: number;
  /** Reads a body that is not JSON. */
  readText?: (response: Response) => Promise<unknown>;
}

/** Sends as the chosen account. Rejects, in words for the reader, if no complete answer comes in time. */
export async function send<Body>(
  method: string,
  path: string,
  { body, timeoutMs = DEFAULT_TIMEOUT_MS, readText = (response) => response.text() }: SendOptions = {},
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
    const isJson = /[/+]json\b/.test(response.headers.get('Content-Type') ?? '');
    if (isJson) return { response, body: await response.json() };
    await readText(response);
    return { response, body: undefined as Body };
  } catch (cause) {
    throw new Error(signal.aborted ? 'The service is not answering.' : 'The service is unreachable.', {
      cause,
    });
  }
}

/** Posts, and passes on each line of JSON in the answer as it arrives. */
export function stream<Line>(
  path: string,
  options: SendOptions,
  onLine: (line: Line) => void,
): Promise<Reply> {
  async function readText(response: Response): Promise<void> {
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    let rest = '';
    for (let chunk; !(chunk = await reader.read()).done;) {
      const lines = (rest + chunk.value).split('\n');
      rest = lines.pop()!;
      for (const line of lines) onLine(JSON.parse(line));
    }
  }
  return send('POST', path, { ...options, readText });
}

/** The body of a successful GET. Any other outcome rejects. */
export async function read<Body>(path: string, timeoutMs?: number): Promise<Body> {
  const { response, body } = await send<Body>('GET', path, { timeoutMs });
  if (!response.ok) throw new Error(`The service answered ${response.status} ${response.statusText}.`);
  return body;
}
