// What the Next.js app in docs/fetch.md leaves to the reader.
import { notFound, redirect } from 'next/navigation';
import { ANSWERS } from './answers';

export { userOf } from './answers';

export function makeReport(id: string) {
  if (id === 'redirect') redirect('/elsewhere');
  return (ANSWERS[id] ?? notFound)();
}
