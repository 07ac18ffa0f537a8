import express, { Router, type RequestHandler } from 'express';
import { Problem } from './problem';

const MAX_URL_LENGTH = 2000;

/** Returns a field's clean value, or throws a 400 that says what to send. */
type Field<T> = (value: unknown, name: string) => T;

/** Replaces `req.body` with the clean values of `fields`, read from JSON. */
export function body(fields: Record<string, Field<unknown>>): RequestHandler {
  return Router().use(express.json({ limit: '10kb' }), (req, _res, next) => {
    if (!req.body) throw new Problem(400, 'Send a JSON body, with "Content-Type: application/json".');
    req.body = Object.fromEntries(
      Object.entries(fields).map(([name, clean]) => [name, clean(req.body[name], name)]),
    );
    next();
  });
}

export function text(maxLength: number): Field<string> {
  return (value, name) => {
    if (typeof value === 'string' && value.trim() && value.length <= maxLength) return value;
    throw new Problem(400, `"${name}" must be text of 1 to ${maxLength} characters.`);
  };
}

/** One spelling per account, or each variant would get its own five guesses. */
export const username: Field<string> = (value, name) => text(64)(value, name).trim().toLowerCase();

export const flag: Field<boolean> = (value, name) => {
  if (typeof value === 'boolean') return value;
  throw new Problem(400, `"${name}" must be true or false.`);
};

export const webAddress: Field<string> = (value, name) => {
  const address = typeof value === 'string' ? value.trim() : '';
  if (address.length > MAX_URL_LENGTH) {
    throw new Problem(400, `"${name}" must be at most ${MAX_URL_LENGTH} characters long.`);
  }
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new Problem(400, `"${name}" must be a web address that starts with http:// or https://.`);
  }
  return new URL(address).href;
};
