import { invalid } from '@headgate/core/internal';

/** A key as the engine's subject. As in express-rate-limit, all requests without a key share a count. */
export function subjectOf(key: unknown): string {
  if (key === undefined || key === null || key === '') return `(no key: ${JSON.stringify(key)})`;
  const text = typeof key.toString === 'function' && typeof key !== 'function' ? String(key) : '';
  const saysNothing = typeof key !== 'string' && (text === '' || text.startsWith('[object '));
  if (saysNothing) throw invalid('key', `[${key.constructor?.name}]`, 'Give text or a number.');
  return text;
}
