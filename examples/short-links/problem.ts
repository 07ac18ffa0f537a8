import { STATUS_CODES } from 'node:http';
import { StoreError } from '@headgate/core';
import type { ErrorRequestHandler } from 'express';

/** A failure whose message is meant for the client. Express's own errors have the same two fields. */
export class Problem extends Error {
  readonly expose = true;

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Answers errors in the format of Headgate's refusals, so that a client reads one kind of body. */
export const sendProblem: ErrorRequestHandler = (error, _req, res, next) => {
  if (res.headersSent) return next(error);
  const {
    status = 500,
    expose,
    message,
  } = error instanceof StoreError
    ? new Problem(503, 'Redis is unreachable. Try again when it is back.')
    : error;
  if (status === 500) console.error(error);
  res
    .status(status)
    .type('application/problem+json')
    .json({ status, title: STATUS_CODES[status], detail: expose ? message : undefined });
};
