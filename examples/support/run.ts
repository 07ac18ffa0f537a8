import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

interface Ending {
  code: number | null;
  stdout: string;
  stderr: string;
}

interface Example {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<Ending>;
  stop(signal?: NodeJS.Signals): Promise<Ending>;
}

const running = new Set<() => Promise<unknown>>();

/** Ends every example that is still running. */
export async function stopAll(): Promise<void> {
  await Promise.all([...running].map((stop) => stop()));
}

/** Runs a compiled example, on a free port and in memory unless `env` says otherwise. */
export function run(name: string, env: Record<string, string> = {}, args: string[] = []): Example {
  const child = spawn(process.execPath, [join(__dirname, '../dist', `${name}.js`), ...args], {
    env: { ...process.env, PORT: '0', REDIS_URL: '', ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const ended = once(child, 'close').then(([code]) => {
    running.delete(stop);
    return { code, ...output };
  });
  const stop = (signal: NodeJS.Signals = 'SIGKILL'): Promise<Ending> => {
    child.kill(signal);
    return ended;
  };
  running.add(stop);
  return { child, ended, stop };
}

/** Runs an example that is a server, and resolves once it has printed its address. */
export async function serve(name: string, env?: Record<string, string>): Promise<Example & { url: string }> {
  const example = run(name, env);
  const url = await new Promise<string>((resolve, reject) => {
    let printed = '';
    example.child.stdout.on('data', (chunk) => {
      const address = /(http:\/\/127\.0\.0\.1:\d+)\D/.exec((printed += chunk));
      if (address) resolve(address[1]);
    });
    void example.ended.then(({ stderr }) => reject(new Error(`${name} ended early: ${stderr}`)));
  });
  return { ...example, url };
}
