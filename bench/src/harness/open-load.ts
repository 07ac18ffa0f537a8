// A process that sends requests at their times whatever becomes of the earlier ones, as a crowd of users does.
// It writes HTTP by hand, so that it needs little of the CPU that it shares with the server.
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { answerParent } from './child';

const PATIENCE_MS = 1000;

export interface PlannedRequest {
  atMs: number;
  path: string;
  user: string;
  critical?: boolean;
}

/** `status` is 0 if the client gave up or the connection failed. Latency runs from the planned time. */
export interface Reply {
  status: number;
  latencyMs: number;
}

export interface OpenLoad {
  port: number;
  keepAlive: boolean;
  /** In the order of their times. */
  requests: PlannedRequest[];
  /** If given, the times are ignored, and this many requests are kept under way. */
  atOnce?: number;
}

class Client {
  readonly sockets = new Set<Socket>();
  private readonly idle: Socket[] = [];

  constructor(private readonly load: OpenLoad) {}

  /** Resolves at the first bytes of the response, which hold all of it unless it is a stream. */
  send({ path, user, critical }: PlannedRequest, dueAt: number): Promise<Reply> {
    const { keepAlive } = this.load;
    const socket = this.takeSocket();
    socket.write(
      `GET ${path} HTTP/1.1\r\nHost: localhost\r\nX-User: ${user}\r\nX-Plan: ${critical ? 'pro' : 'free'}\r\n` +
        `Connection: ${keepAlive ? 'keep-alive' : 'close'}\r\n\r\n`,
    );
    return new Promise((resolve) => {
      const finish = (head: string): void => {
        clearTimeout(timer);
        socket.removeAllListeners('data');
        const latencyMs = performance.now() - dueAt;
        const status = latencyMs <= PATIENCE_MS ? Number(head.slice(9, 12)) : 0;
        if (!head) socket.destroy();
        else if (keepAlive && !head.includes('chunked')) this.idle.push(socket);
        resolve({ status, latencyMs });
      };
      const timer = setTimeout(finish, dueAt + PATIENCE_MS - performance.now(), '');
      socket.on('data', (data) => finish(data.toString('latin1')));
    });
  }

  private takeSocket(): Socket {
    for (let socket; (socket = this.idle.pop());) if (socket.writable) return socket;
    const socket = connect({ host: '127.0.0.1', port: this.load.port, noDelay: true });
    this.sockets.add(socket);
    // A failed connection shows as a request that is never answered.
    return socket.on('error', () => {}).on('close', () => this.sockets.delete(socket));
  }
}

async function onSchedule(client: Client, requests: PlannedRequest[]): Promise<Reply[]> {
  const start = performance.now();
  const replies: Promise<Reply>[] = [];
  for (const request of requests) {
    const dueAt = start + request.atMs;
    while (performance.now() < dueAt) await sleep(dueAt - performance.now());
    replies.push(client.send(request, dueAt));
  }
  return Promise.all(replies);
}

/** Each reply's latency here runs from the start of the whole load. */
async function inTurn(client: Client, requests: PlannedRequest[], atOnce: number): Promise<Reply[]> {
  const start = performance.now();
  const replies: Reply[] = [];
  const keepSending = async (): Promise<void> => {
    for (let request; (request = requests.pop());) {
      const { status } = await client.send(request, performance.now());
      replies.push({ status, latencyMs: performance.now() - start });
    }
  };
  await Promise.all(Array.from({ length: atOnce }, keepSending));
  return replies;
}

answerParent(async (load: OpenLoad): Promise<Reply[]> => {
  const { requests, atOnce } = load;
  const client = new Client(load);
  const replies = await (atOnce ? inTurn(client, requests, atOnce) : onSchedule(client, requests));
  for (const socket of client.sockets) socket.destroy();
  return replies;
});
