import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';

interface Reply {
  id: number;
  result?: unknown;
  error?: string;
}

/** A Node process that runs jobs on request. Its script answers `{ id, job, args }` with a `Reply`. */
export class Child {
  /** Resolves to the exit code, or to null after a kill. */
  readonly exited: Promise<number | null>;
  private readonly process: ChildProcess;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private nextId = 0;

  constructor(script: string, args: string[]) {
    this.process = fork(script, args, { execArgv: [], serialization: 'advanced' });
    this.process.on('message', (reply: Reply) => this.waiting.get(reply.id)?.(reply));
    this.exited = once(this.process, 'exit').then(([code]) => code);
  }

  /** Runs a job in the child. Rejects if the job throws or the child ends first. */
  async call<Result>(job: string, ...args: unknown[]): Promise<Result> {
    const id = this.nextId++;
    const replied = new Promise<Reply>((resolve) => this.waiting.set(id, resolve));
    const ended = this.exited.then((code): Reply => ({ id, error: `The child ended with code ${code}.` }));
    this.process.send({ id, job, args });
    const { result, error } = await Promise.race([replied, ended]);
    if (error) throw new Error(error);
    return result as Result;
  }

  /** Closes the channel, so that only what the child has left open keeps it alive. */
  disconnect(): void {
    this.process.disconnect();
  }

  pause(): void {
    this.process.kill('SIGSTOP');
  }

  resume(): void {
    this.process.kill('SIGCONT');
  }

  async kill(): Promise<void> {
    this.process.kill('SIGKILL');
    await this.exited;
  }
}
