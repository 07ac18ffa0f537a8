import { errorMonitor } from 'node:events';
import {
  beforeErrorResponse,
  type ClientReader,
  type Framework,
  keepLimitHeaders,
} from '@headgate/core/http';
import type { Context } from 'koa';
import type { Args } from './client';

/** The WebSocket close code for "try again later". */
const TRY_AGAIN_LATER = 1013;

const monitoredApps = new WeakSet<Context['app']>();

/**
 * Koa clears the headers when it answers an error, and only the app hears of a streamed body's error. A monitor does
 * not count as an `error` listener, so errors are logged and thrown as before.
 */
function monitorErrors(app: Context['app']): void {
  monitoredApps.add(app);
  app.on(errorMonitor, (error: { headerSent?: boolean } | undefined, ctx: Context | undefined) => {
    if (!ctx) return;
    // Apps also emit errors only to have them logged. Koa marks one that it has caught too late to answer.
    if (error?.headerSent) beforeErrorResponse(ctx, error);
    else keepLimitHeaders(ctx);
  });
}

/** How Koa keeps a request's state and takes a response. */
export const koa: Omit<Framework<Args>, keyof ClientReader<Args>> = {
  locals: ([ctx]) => ctx,
  expose([ctx], decision) {
    ctx.state.rateLimit = decision;
    if (!monitoredApps.has(ctx.app)) monitorErrors(ctx.app);
  },
  send([ctx], { status, contentType, body }) {
    if (!ctx.res) return ctx.websocket.close(TRY_AGAIN_LATER, String(status));
    ctx.status = status;
    ctx.set('Content-Type', contentType);
    ctx.body = body;
  },
  awaitsHandler: ([ctx]) => ctx.respond !== false,
};
