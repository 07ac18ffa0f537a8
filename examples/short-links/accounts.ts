import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import { LRUCache } from 'lru-cache';
import { Problem } from './problem';

export interface Account {
  id: string;
  plan: 'free' | 'pro';
}

declare global {
  namespace Express {
    interface Request {
      user?: Account;
    }
  }
}

/** Public on purpose. A real service keeps a password hash per user. */
const DEMO_PASSWORD = 'headgate';
const USERS: readonly Account[] = [
  { id: 'demo-free', plan: 'free' },
  { id: 'demo-pro', plan: 'pro' },
];

/** As public as the password. The page sends these, so it never signs in, and no login limit can lock it out. */
const API_KEYS = new Map(USERS.map((user) => [`key-of-${user.id}`, user]));

/** The two demo accounts, and the most recently used sessions of this process. */
export class Accounts {
  readonly #sessions = new LRUCache<string, Account>({ max: 1000 });

  /** The bearer token of a new session. */
  signIn(username: string, password: string): string {
    const user = USERS.find(({ id }) => id === username);
    if (!user || password !== DEMO_PASSWORD) throw new Problem(401, 'Wrong username or password.');
    const token = randomUUID();
    this.#sessions.set(token, user);
    return token;
  }

  /** Sets `req.user`, where Headgate finds the `user` attribute, or answers 401. */
  readonly signedIn: RequestHandler = (req, _res, next) => {
    const token = req.get('Authorization')?.replace(/^Bearer +/i, '') ?? '';
    req.user = API_KEYS.get(token) ?? this.#sessions.get(token);
    if (!req.user)
      throw new Problem(401, 'Send "Authorization: Bearer <token>", with a token from POST /login.');
    next();
  };
}
