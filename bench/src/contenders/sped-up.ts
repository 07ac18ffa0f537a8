import { expressHost } from '@headgate/core/http';
import type { RequestHandler } from 'express';

/** Names the contender before it, run through `spedUp`. */
export const SPED_UP = 'The same, sped up';

/** Gives other middleware the hidden classes that Headgate's gives a request, to show Headgate's own cost. */
export function spedUp(middleware: RequestHandler): RequestHandler {
  return (req, res, next) => {
    expressHost.prepare!([req, res]);
    middleware(req, res, next);
  };
}
