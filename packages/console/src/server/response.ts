import type { ServerResponse } from 'node:http';

/** An answer to a request. */
export interface Reply {
  status: number;
  type: string;
  body: string;
  /** What the page may load, as directives of a Content Security Policy. Default: nothing. */
  sources?: string;
}

export function jsonReply(status: number, value: unknown): Reply {
  return { status, type: 'application/json', body: JSON.stringify(value) };
}

const NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/** Sends a reply that is never cached, framed or read by another site, unless the host has answered meanwhile. */
export function send(res: ServerResponse, { status, type, body, sources }: Reply): void {
  if (res.headersSent) return;
  // The app's CORS middleware speaks for the app's API, not for the console.
  res.removeHeader('Access-Control-Allow-Origin');
  res.removeHeader('Access-Control-Allow-Credentials');
  res.statusCode = status;
  if (status === 405) res.setHeader('Allow', 'GET, HEAD, POST');
  // The rest of a body that is too large is never read, so the connection is of no more use.
  if (status === 413 && res.req.httpVersionMajor === 1) res.setHeader('Connection', 'close');
  const headers = {
    'Content-Type': `${type}; charset=utf-8`,
    'Content-Length': Buffer.byteLength(body),
    'Cache-Control': 'no-store',
    'Content-Security-Policy': sources ? `${NOTHING_ELSE}; ${sources}` : NOTHING_ELSE,
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Referrer-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
    'X-Frame-Options': 'DENY',
  };
  for (const [name, value] of Object.entries(headers)) res.setHeader(name, value);
  res.end(body);
}
