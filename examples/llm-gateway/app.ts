import { randomUUID } from 'node:crypto';
import { ConfigError, type Store } from '@headgate/core';
import { rateLimit } from '@headgate/express';
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import { applyPayment, type Notify, openLedger } from './billing';
import type { Jobs } from './jobs';
import { generate, MAX_ANSWER_TOKENS, tokenize } from './model';
import { usagePage } from './usage-page';

/** Stands for authentication: the API key, or a browser's user name, is the account's name. */
const signIn: RequestHandler = (req, res, next) => {
  const [scheme, key = ''] = (req.headers.authorization ?? '').split(' ');
  const name = scheme === 'Basic' ? Buffer.from(key, 'base64').toString().split(':')[0] : key;
  res.locals.account = /^\w+$/.exec(name)?.[0];
  if (res.locals.account) return next();
  res.status(401).set('WWW-Authenticate', 'Basic realm="gateway"');
  res.json({ error: { message: 'Send "Authorization: Bearer <account>".' } });
};

/** A client that sends its own id can retry without being billed twice. */
const identify: RequestHandler = (req, res, next) => {
  res.locals.chargeId = req.get('Idempotency-Key') ?? randomUUID();
  if (/^[\w.-]{1,100}$/.test(res.locals.chargeId)) return next();
  res
    .status(400)
    .json({ error: { message: 'Use up to 100 letters, digits, dots and dashes as the Idempotency-Key.' } });
};

const needsPrompt: RequestHandler = (req, res, next) => {
  if (typeof req.body?.prompt === 'string') return next();
  res.status(400).json({ error: { message: 'Send JSON with a "prompt".' } });
};

const answerBadEvent: ErrorRequestHandler = (error, _req, res, next) => {
  if (!(error instanceof ConfigError)) return next(error);
  res.status(400).json({ error: { message: error.message } });
};

/** The 202 makes the charge final, and the worker corrects it by its id. */
const acceptJob =
  (jobs: Jobs): RequestHandler =>
  async (req, res) => {
    const { account, chargeId } = res.locals;
    const { id } = await jobs.add('prompt', { account, chargeId, prompt: req.body.prompt });
    res.status(202).location(`/jobs/${id}`).json({ id });
  };

const showJob =
  (jobs: Jobs): RequestHandler<{ id: string }> =>
  async (req, res) => {
    // The state is read first, so that a job which has ended always comes with its result.
    const state = await jobs.getJobState(req.params.id);
    const job = state === 'unknown' ? undefined : await jobs.getJob(req.params.id);
    if (!job || job.data.account !== res.locals.account)
      return void res.status(404).json({ error: { message: 'There is no such job.' } });
    res.json({ state, answer: job.returnvalue ?? undefined, error: job.failedReason });
  };

/** Without `jobs` it has no routes for queued prompts. */
export function createApp(store: Store, notify: Notify, jobs?: Jobs): Express {
  const tokens = openLedger(store, notify);

  // A request reserves the most that it can cost. That goes back if it fails, or if this process dies.
  const metered = rateLimit({
    name: 'chat',
    store,
    rules: { tokens },
    user: (_req, res) => res.locals.account,
    chargeId: (_req, res) => res.locals.chargeId,
    cost: (req) => tokenize(req.body.prompt).length + MAX_ANSWER_TOKENS,
  });

  const chat: RequestHandler = async (req, res) => {
    const decision = req.rateLimit!;
    let used = tokenize(req.body.prompt).length;
    try {
      for await (const token of generate(req.body.prompt, MAX_ANSWER_TOKENS, decision.signal)) {
        if (!res.headersSent) res.type('text/event-stream');
        res.write(`data: ${JSON.stringify(token)}\n\n`);
        used++;
      }
    } catch (error) {
      // An answer that the client or a shutdown cut short costs what was delivered. One that broke costs nothing.
      if (!decision.signal.aborted) throw error;
    }
    await decision.adjust(used);
    res.end(`event: ${decision.signal.aborted ? 'interrupted' : 'done'}\ndata: {"tokens":${used}}\n\n`);
  };

  const payment: RequestHandler = async (req, res) => {
    res.json({ applied: await applyPayment(tokens, req.body ?? {}) });
  };

  const app = express().use(express.json());
  app.post('/chat', signIn, needsPrompt, identify, metered, chat);
  app.get('/balance', signIn, async (_req, res) => void res.json(await tokens.balance(res.locals.account)));
  app.get('/usage', signIn, async (_req, res) => void res.send(await usagePage(tokens, res.locals.account)));
  if (jobs) {
    app.post('/jobs', signIn, needsPrompt, identify, metered, acceptJob(jobs));
    app.get('/jobs/:id', signIn, showJob(jobs));
  }
  // A real service checks the provider's signature first.
  app.post('/payments', payment, answerBadEvent);
  return app;
}
