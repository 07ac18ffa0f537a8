// An error that shows only when its caller has returned. It should stop an app that is starting, but not one that serves.
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { warn } from '../../warn';
import { isOnFreezingPlatform } from '../freezing';

const REQUEST_CHANNELS = ['http.server.request.start', 'http2.server.stream.start'];

/** A serverless platform may bring requests without an HTTP server. */
let mayBeServing = isOnFreezingPlatform;

/** Notes that the process has had a request. */
export function noteRequest(): void {
  if (mayBeServing) return;
  mayBeServing = true;
  for (const name of REQUEST_CHANNELS) unsubscribe(name, noteRequest);
}

if (!mayBeServing) for (const name of REQUEST_CHANNELS) subscribe(name, noteRequest);

/** Throws, which ends the process, unless it has had a request. Then it warns. */
export function reportLateError(error: Error, code: string): void {
  if (!mayBeServing) throw error;
  warn(error.message, { code });
}
