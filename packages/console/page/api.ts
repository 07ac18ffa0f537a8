import type { Answer, Calls, Failure, Input } from '../src/protocol';

const TIMEOUT_MS = 10_000;

/** A call that failed. `status` is 0 if the console did not answer. */
export class CallError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  /** Whether a change may have been made in spite of the error. */
  get isInDoubt(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

/** Calls the server at the page's own path. It rejects only with a `CallError`. */
export async function call<Name extends keyof Calls>(name: Name, input: Input<Name>): Promise<Answer<Name>> {
  let response: Response, text: string;
  try {
    response = await fetch(`${location.origin}${location.pathname}?call=${name}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(input),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch {
    throw new CallError(0, 'The service does not answer.');
  }
  if (response.type === 'opaqueredirect' || response.status === 401) {
    throw new CallError(401, 'You are signed out. Reload the page to sign in.');
  }
  const body = parse<Answer<Name> & Failure>(text);
  if (response.ok && body.limiters) return body as Answer<Name>;
  if (typeof body.error !== 'string') {
    throw new CallError(response.status, `The service answered ${response.status} in place of the console.`);
  }
  const cause = response.status === 503 ? 'The console cannot use Redis. ' : '';
  throw new CallError(response.status, cause + body.error);
}

/** A proxy or a sign-in page may answer with anything, which comes out as an empty object. */
function parse<Body>(text: string): Partial<Body> {
  try {
    return JSON.parse(text, (_name, value) => value ?? Infinity);
  } catch {
    return {};
  }
}
