// Node loads the built packages here, since it is Node that decides what each form of import gives.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { typeCheck } from '../support/type-check';

function outputOf(type: 'module' | 'commonjs', program: string): string {
  const args = [`--input-type=${type}`, '--eval', program];
  return execFileSync(process.execPath, args, { cwd: __dirname, encoding: 'utf8' }).trim();
}

test('an ES module can import every name that express-rate-limit exports', () => {
  const program = `import * as real from 'express-rate-limit';
    import * as compat from '@headgate/express/compat';
    const names = Object.keys(real);
    const differs = (name) => (typeof real[name] === 'function' ? typeof compat[name] !== 'function' : real[name] !== compat[name]);
    console.log(names.length, names.filter(differs), compat.default === compat.rateLimit);`;
  expect(outputOf('module', program)).toBe('8 [] true');
});

test('what require gives can be called, and has the other names', () => {
  const program = `const compat = require('@headgate/express/compat');
    const missing = Object.keys(require('express-rate-limit')).filter((name) => !compat[name]);
    console.log(typeof compat({ max: 1 }).resetKey, missing, compat.default === compat);`;
  expect(outputOf('commonjs', program)).toBe('function [] true');
});

test.each([
  ['module', "import main from '@headgate/express'; const call = main;"],
  ['commonjs', "const main = require('@headgate/express'); const call = main;"],
  ['commonjs', "const main = require('@headgate/express'); const call = main.default;"],
] as const)('the main entry says what to write (%s): %s', (type, imports) => {
  const program = `${imports} console.log(typeof main.rateLimit);
    try { call({ max: 1 }); } catch (error) { console.log(String(error)); }`;
  expect(outputOf(type, program)).toMatch(
    /^function\nConfigError: .*import \{ rateLimit \} from '@headgate\/express'.*'@headgate\/express\/compat'/,
  );
});

test('an app that was typed for express-rate-limit compiles', () => {
  expect(typeCheck(join(__dirname, 'typed-app.ts')).errors).toEqual([]);
});
