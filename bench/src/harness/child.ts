import { type ChildProcess, fork, type Serializable } from 'node:child_process';
import { once } from 'node:events';

const LIFETIME_MS = 600_000;

/** A process that answers requests, one at a time. Its module calls `answerParent`. */
export class Child<Request extends Serializable, Answer> {
  private readonly process: ChildProcess;
  private readonly exit: Promise<unknown>;

  constructor(module: string) {
    this.process = fork(module, { execArgv: [...process.execArgv, '--expose-gc'], timeout: LIFETIME_MS });
    this.exit = once(this.process, 'exit');
  }

  async ask(request: Request): Promise<Answer> {
    this.process.send(request);
    const reply = await Promise.race([once(this.process, 'message'), this.exit.then(() => undefined)]);
    if (!reply) throw new Error('Its process ended without an answer; see the error above.');
    return (reply[0] as { answer: Answer }).answer;
  }

  async end(): Promise<void> {
    if (this.process.connected) this.process.disconnect();
    await this.exit;
  }
}

/** The child's side. It exits when its parent leaves, whatever is still open, and crashes on an error. */
export function answerParent<Request>(handle: (request: Request) => Promise<unknown>): void {
  process.on('message', async (request: Request) => process.send!({ answer: await handle(request) }));
  process.on('disconnect', () => process.exit());
}
