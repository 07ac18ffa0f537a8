/** The media types of responses that may go on for as long as the client stays. */
const EVENT_STREAM_TYPES = /^\s*(text\/event-stream|multipart\/x-mixed-replace)/i;

export function isEventStream(contentType: unknown): boolean {
  return EVENT_STREAM_TYPES.test(String(contentType));
}

/**
 * Whether the response is a feed, as `EventSource` asks for: it has no end of its own, and no work but its connection.
 * An event stream that answers another method reports on a job, which goes on when the client leaves.
 */
export function isSubscription(method: string | undefined, contentType: unknown): boolean {
  return (method === 'GET' || method === 'HEAD') && isEventStream(contentType);
}
