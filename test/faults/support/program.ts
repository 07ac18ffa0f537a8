import { fork } from 'node:child_process';
import { on } from 'node:events';
import { join } from 'node:path';
import { until } from '../../support/until';
import { afterTest } from './cleanup';

/** Runs a file of `programs/` on the built package, in a process where a crash is a real one. */
export function startProgram(name: string, argument: string) {
  const child = fork(join(__dirname, '../programs', name), [argument], { execArgv: [], silent: true });
  afterTest(() => child.kill('SIGKILL'));
  let stderr = '';
  child.stderr!.on('data', (chunk) => (stderr += chunk));
  const ended = new Promise<undefined>((resolve) => child.stderr!.once('close', resolve));
  const messages = on(child, 'message');

  async function receive() {
    const message = await Promise.race([messages.next(), ended]);
    if (!message) throw new Error(`${name} crashed:\n${stderr}`);
    return message.value[0];
  }

  return {
    receive,
    ask(message: string) {
      child.send(message, () => {}); // If it has crashed, `receive` says why.
      return receive();
    },
    async expectToExitByItself() {
      if (child.connected) child.disconnect();
      await until(`${name} exits by itself`, () => child.exitCode !== null || child.signalCode, 10_000);
      expect(child.exitCode === 0 ? 'a clean exit' : stderr).toBe('a clean exit');
    },
  };
}
