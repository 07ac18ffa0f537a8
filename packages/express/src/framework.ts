import { expressHost, type Framework } from '@headgate/core/http';
import type { Request, Response } from 'express';
import { routeTemplate } from './route';

export type Args = [req: Request, res: Response];

/** How Express shows a request and takes a response. */
export const express: Framework<Args> = {
  ...expressHost,
  template: ([req]) => routeTemplate(req),
  send([, res], { status, contentType, body }) {
    res.status(status).type(contentType).send(body);
  },
};
