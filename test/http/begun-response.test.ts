// Refusals that come after the headers have gone. An error that nothing catches fails the test that it falls in.
import { describeSites, until } from './site';
import { KITS } from './frameworks';

describeSites(
  (site) => {
    test.each([
      ['the usual answer', {}],
      ['a late message', { message: async () => 'No' }],
      ['a handler that answers', { handler: site.callback((io) => io.reply(429, 'No')) }],
    ])('a refusal with %s ends the response, and what writes on does no harm', async (_, options) => {
      const lateWrites: unknown[] = [];
      site.app.use(
        site.kit.handler((io) => {
          const { res } = io;
          res.writeHead(200).write('begun');
          const end = res.end.bind(res);
          res.end = (...args: any[]) => {
            end(...args);
            res.write('heartbeat', (error: any) => lateWrites.push(error.code));
            return res;
          };
          res.once('close', () => lateWrites.push('closed'));
          return io.next();
        }),
      );
      const handler = jest.fn();
      site.guard({ limit: 0, window: '1m', ...options }, handler);
      await site.open();
      await until(() => lateWrites.includes('closed'));
      expect(handler).not.toHaveBeenCalled();
      if (!('handler' in options)) expect(lateWrites).toContain('ERR_STREAM_WRITE_AFTER_END');
    });
  },
  { kits: KITS.filter(({ lacks }) => !lacks.includes('sockets')) },
);
