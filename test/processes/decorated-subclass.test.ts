// A subclass's field shows only after `new` has returned, so its error has no caller.
import { spawnSync } from 'node:child_process';

function run(main: string) {
  const program = `
    const { RateLimit } = require('@headgate/express');
    const Base = RateLimit({ limit: 1, window: '1m' })(class { health(req, res) {} });
    class Users extends Base { list = (req, res) => res.send('ok'); }
    const app = require('express')();
    ${main};
    const server = app.listen(0, '127.0.0.1', async () => {
      const ask = async () => (await fetch('http://127.0.0.1:' + server.address().port)).status;
      console.log(await ask(), await ask());
      process.exit();
    });`;
  return spawnSync(process.execPath, ['-e', program], { cwd: __dirname, encoding: 'utf8' });
}

test('an app that routes to one does not start', () => {
  const { status, stdout, stderr } = run("app.get('/', new Users().list)");
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/ConfigError: @RateLimit cannot limit Users.list/);
});

test('one that makes the instance in a request lives on, and fails the next request', () => {
  const { status, stdout, stderr } = run("app.get('/', (req, res) => new Users().list(req, res))");
  expect([status, stdout]).toEqual([0, '200 500\n']);
  expect(stderr).toMatch(/HEADGATE_UNLIMITED_FIELD/);
});
