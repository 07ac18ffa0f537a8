import type { IncomingMessage } from 'node:http';
import { HttpError } from './http-error';

/**
 * Refuses a call that another site could have made with the operator's cookies. A form cannot send JSON, and a
 * script can only where the app's CORS lets it, so the browser's word on where the call comes from is checked too.
 */
export function checkSameOrigin({ headers }: IncomingMessage): void {
  if (!/^application\/json\s*(;|$)/i.test(headers['content-type'] ?? '')) {
    throw new HttpError(415, 'Send the request as application/json.');
  }
  const { 'sec-fetch-site': site, origin, host } = headers;
  if (site !== undefined && site !== 'same-origin') {
    throw new HttpError(403, 'The console takes no requests from other sites.');
  }
  // Over plain HTTP a browser sends only Origin, except to loopback. A request with neither is not a browser's.
  if (
    site === undefined &&
    origin !== undefined &&
    !(URL.canParse(origin) && new URL(origin).host === host)
  ) {
    throw new HttpError(
      403,
      'The console takes no requests from other sites. If a proxy changes the Host header, have it pass that on, or use HTTPS.',
    );
  }
}
