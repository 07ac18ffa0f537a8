import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { send } from '../server/response';

const COOKIE = 'headgate-session';
/** Any port will do, since a tunnel may change it. Another site can only reach loopback under a name of its own. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const secret = (bytes: number): string => randomBytes(bytes).toString('hex');
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const isSame = (given: string, wanted: string): boolean => timingSafeEqual(digest(given), digest(wanted));

/** Lets one browser into the standalone console: the first that brings the token gets the session's cookie. */
export class SignIn {
  /** Browsers send a cookie to every port of a host. A path that nobody can guess keeps it from other local servers. */
  readonly #path = `/${secret(8)}/`;
  readonly #token = secret(16);
  readonly #session = secret(32);
  #isTokenUsed = false;

  /** The path and query that sign in. */
  readonly link = `${this.#path}?token=${this.#token}`;

  hasSession({ headers }: IncomingMessage): boolean {
    return (headers.cookie ?? '')
      .split(';')
      .some((pair) => isSame(pair.trim(), `${COOKIE}=${this.#session}`));
  }

  /** Answers every request but those of the session, and says whether it did. */
  answer(req: IncomingMessage, res: ServerResponse): boolean {
    const reply = (status: number, body: string): true => (
      send(res, { status, type: 'text/plain', body }),
      true
    );
    if (!LOOPBACK_HOST.test(req.headers.host ?? ''))
      return reply(403, 'Open the console at 127.0.0.1 or localhost.');
    const token = req.method === 'GET' ? new URLSearchParams(req.url?.split('?')[1]).get('token') : null;
    if (token !== null && !this.#isTokenUsed && isSame(token, this.#token)) {
      this.#isTokenUsed = true;
      // With SameSite=Strict, a link that is clicked in a web terminal would lose the cookie on the redirect.
      res.setHeader('Set-Cookie', `${COOKIE}=${this.#session}; Path=${this.#path}; HttpOnly; SameSite=Lax`);
    } else if (!this.hasSession(req)) {
      return reply(
        403,
        'Open the link that "headgate console" printed. It works once: for a new one, start it again.',
      );
    } else if (token === null) {
      return false;
    }
    res.setHeader('Location', this.#path);
    return reply(303, 'Signed in.');
  }
}
