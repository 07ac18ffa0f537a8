import { isOpen, whenOver } from '../node/web-stream';

/** A `Request` has no event for the start of reading, so `bodyUsed` is polled, for five seconds at most. */
const POLL_MS = 20;
const MAX_POLLS = 250;

/** Whether the body has yet to be read to its end. A `Request` does not show how much of it has arrived. */
export function isUploading({ body }: Request): boolean {
  return body !== null && isOpen(body);
}

/** Calls `listener` if the app is found reading a body that has not ended, while `isPending` holds. */
export function onBodyWait(
  request: Request,
  isPending: () => boolean,
  listener: (received: Promise<unknown>) => void,
): void {
  let polls = 0;
  const poll = (): void => {
    if (!isPending() || !isUploading(request)) return;
    if (request.bodyUsed) listener(whenOver(request.body!));
    else if (polls++ < MAX_POLLS) setTimeout(poll, POLL_MS).unref();
  };
  poll();
}
