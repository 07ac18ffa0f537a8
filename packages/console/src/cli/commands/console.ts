import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import { createConsole } from '../../server/handler';
import { EXIT, Failure, stopRequested } from '../exit';
import { NONE_PUBLISHED } from '../input/limiters';
import { countBetween, textOf } from '../input/values';
import { tell } from '../output/terminal';
import { examples, openSession } from '../session';
import { SignIn } from '../sign-in';

const LOOPBACK = '127.0.0.1';

export function addConsole(program: Command): void {
  program
    .command('console')
    .summary('serve the console on this machine')
    .description(
      'Serves the console on loopback until Ctrl+C. The link that it prints signs in one browser, once.',
    )
    .option('-p, --port <number>', 'the port (default: a free one)', countBetween(0, 65_535))
    .option('--read-only', 'refuse every change')
    .option('--author <name>', 'who makes the changes, for the history (default: your user name)', textOf)
    .addHelpText('after', examples('console', 'console --port 4100 --read-only'))
    .action(
      async ({ port = 0, readOnly = false }: { port?: number; readOnly?: boolean }, command: Command) => {
        const { store, limiters, authorship, show } = await openSession(command);
        const signIn = new SignIn();
        const authorize = (req: IncomingMessage): string | false =>
          signIn.hasSession(req) && authorship.author;
        const handler = createConsole({ store, readOnly, authorize });
        const server = createServer((req, res) => signIn.answer(req, res) || handler(req, res));
        await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
          throw new Failure(
            EXIT.failed,
            `Cannot listen on port ${port} (${error.code}). Choose another with --port.`,
          );
        });
        store.on('down', ({ message }) => tell(message)).on('up', () => tell('Redis is back.'));

        const stopped = stopRequested();
        if (limiters.length === 0) await tell(NONE_PUBLISHED);
        const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${signIn.link}`;
        await show({ url, readOnly }, () => [url]);
        await tell(
          `Open this link to use the console${readOnly ? ', read-only' : ''}. It works once. Ctrl+C stops.`,
        );
        await stopped;
      },
    );
}
