import fc from 'fast-check';
import { SEED } from '../../../../test/support/seeds';
import { readTypedValue, showValue } from './shown-values';

test('every value is read back as it is shown, with or without stray spaces', () => {
  const pieces = ['a', ' ', '"', '\\', '\\u0009', 'u0020', '\t', '\u200b', '\ufeff', '\ud800', '\u{e0001}'];
  const values = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join(''));
  const property = fc.property(values, (value) => {
    expect([readTypedValue(showValue(value)), readTypedValue(` ${showValue(value)} `)]).toEqual([
      value,
      value,
    ]);
  });
  fc.assert(property, { seed: SEED, numRuns: 3000 });
});

test.each(['ann', 'José', '"', '""', 'CORP\\u0012345'])('%s is shown and typed as it is', (value) => {
  expect([showValue(value), readTypedValue(value)]).toEqual([value, value]);
});

test('an id that is pasted with its quotes is the id inside them', () => {
  expect(['"bob@example.com"', ' "bob" ', '""bob""'].map(readTypedValue)).toEqual([
    'bob@example.com',
    'bob',
    '"bob"',
  ]);
});
