// Texts that are each kept until a time of their own. deadlines.lua has the format.
import { END_OF_TIME } from '../constants';
import { defineTableCommand, type TableState } from '../model/table';
import { MAX_DEADLINES } from './constants';
import type { Table } from './table';

/** With the one that ends first at the front. */
type Deadlines = { text: string; endsAt: number }[];

/** Keeps a text, which has no line break, for at least that long. */
export const addDeadline = defineTableCommand({
  name: 'addDeadline',
  delivery: 'report',
  run(state: TableState<Deadlines>, now, text: string, lastsMs: number): void {
    const deadlines: Deadlines = (state.content ??= []);
    const knownAt = deadlines.findIndex((one) => one.text === text);
    const [known] = knownAt < 0 ? [] : deadlines.splice(knownAt, 1);
    const endsAt = Math.max(Math.min(now + lastsMs, END_OF_TIME), known?.endsAt ?? 0);
    deadlines.splice(deadlines.findLastIndex((one) => one.endsAt <= endsAt) + 1, 0, { text, endsAt });
    while (deadlines.length > MAX_DEADLINES || deadlines[0].endsAt <= now) deadlines.shift();
    state.expiresAt = Math.max(state.expiresAt, endsAt);
  },
});

/** Gives a text's deadline to another or, if that is empty, to none. */
export const replaceDeadline = defineTableCommand({
  name: 'replaceDeadline',
  delivery: 'report',
  run(state: TableState<Deadlines>, now, text: string, newText: string): void {
    const known = state.content?.find((one) => one.text === text);
    if (!known) return;
    state.content = state.content!.filter((one) => one !== known);
    if (!newText || known.endsAt <= now) return;
    const { type, args } = addDeadline(newText, known.endsAt - now);
    type.run(state, now, ...args);
  },
});

/** `after` is the time as of which it was read, and `next` is 0 after the last page. */
type Page = [after: number, texts: string, next: number];

const readPage = defineTableCommand({
  name: 'readDeadlines',
  delivery: 'read',
  run(state: TableState<Deadlines>, now, part: string, after: number, _offset: number): Page {
    const found = (state.content ?? []).filter(
      ({ text, endsAt }) => endsAt > (after || now) && text.includes(part),
    );
    return [now, found.map(({ text }) => text).join('\n'), 0];
  },
});

/**
 * The texts that have not ended and that contain `part`, with the one that ends last first. `withEnded` adds those that
 * are still stored.
 */
export async function readDeadlines(table: Table, part: string, withEnded = false): Promise<string[]> {
  const texts = new Set<string>();
  for (let after = withEnded ? 1 : 0, offset = 0; ;) {
    const [readAt, lines, next] = await table.send(readPage(part, after, offset));
    for (const text of lines.split('\n')) if (text) texts.add(text);
    if (next === 0) return [...texts].reverse();
    [after, offset] = [readAt, next];
  }
}
