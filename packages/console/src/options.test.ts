import { ConfigError, memoryStore } from '@headgate/core';
import { createConsole } from '.';

const store = memoryStore();
const authorize = () => 'ana';

test.each([
  [undefined, /needs options/],
  [{ store }, /Invalid authorize/],
  [{ store, authorize: true }, /Invalid authorize/],
  [{ store, authorize, readOnly: 'false' }, /Invalid readOnly/],
  [{ store, authorize, readonly: true }, /Unknown option "readonly".*readOnly/],
])('bad options are refused at once (%#)', (options, message) => {
  expect(() => createConsole(options as any)).toThrow(ConfigError);
  expect(() => createConsole(options as any)).toThrow(message);
});
