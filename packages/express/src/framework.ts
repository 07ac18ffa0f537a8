import { type Framework, type NodeRequest } from '@headgate/core/http';
import { expressHost, ExpressNodeRequest } from '@headgate/core/internal';
import type { Request, Response } from 'express';
import { routeTemplate } from './route';

export type Args = [req: Request, res: Response];

/** A router's middleware is given `req.next`; a route's handlers are given another function. */
export function requestOf(req: Request, res: Response, next: unknown): NodeRequest<Args> {
  return new ExpressNodeRequest<Args>(next === req.next, req, res);
}

/** How Express shows a request and takes a response. */
export const express: Framework<Args> = {
  ...expressHost,
  template: ([req]) => routeTemplate(req),
  send([, res], { status, contentType, body, isShed }) {
    if (!isShed) return void res.status(status).type(contentType).send(body);
    // Express's own methods would add a quarter to what the whole request costs.
    res.writeHead(status, { 'Content-Type': contentType, 'Content-Length': Buffer.byteLength(body) });
    res.end(body);
  },
};
