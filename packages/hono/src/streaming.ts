// Hono's helpers catch what their callback throws, and show neither that nor its end to any middleware. These do.
import { followBodyWork } from '@headgate/core/http';
import type { Context } from 'hono';
import * as hono from 'hono/streaming';

type Work<Stream> = (stream: Stream) => Promise<void>;

function followed<Stream>(c: Context, work: Work<Stream>, contentType?: string): Work<Stream> {
  return (stream) => {
    const running = (async () => work(stream))();
    followBodyWork(c, running, contentType);
    return running;
  };
}

/** Hono's `stream`. A callback that throws is not billed, and one that works on after a hang-up keeps its permits. */
export const stream: typeof hono.stream = (c, work, onError) => hono.stream(c, followed(c, work), onError);

/** Hono's `streamText`, whose callback is followed as that of {@link stream} is. */
export const streamText: typeof hono.streamText = (c, work, onError) =>
  hono.streamText(c, followed(c, work), onError);

/** Hono's `streamSSE`, whose callback is followed as that of {@link stream} is. A `GET` frees its permits at a hang-up. */
export const streamSSE: typeof hono.streamSSE = (c, work, onError) =>
  hono.streamSSE(c, followed(c, work, 'text/event-stream'), onError);
