// Texts by id, each kept for a while after it was last posted. notices.lua has the format.
import { defineTableCommand, type TableState } from '../model/table';
import { CROWDED_NOTICES, KEPT_IF_CROWDED_MS } from './constants';
import type { Table } from './table';

/** In the order in which they were last posted. */
type Notices = Map<string, { postedAt: number; json: string }>;

export const postNotice = defineTableCommand({
  name: 'postNotice',
  delivery: 'report',
  run(state: TableState<Notices>, now, id: string, json: string, keepMs: number): void {
    const notices: Notices = (state.content ??= new Map());
    notices.delete(id);
    notices.set(id, { postedAt: now, json });
    for (const [oldest, { postedAt }] of notices) {
      if (notices.size <= CROWDED_NOTICES || postedAt + KEPT_IF_CROWDED_MS > now) break;
      notices.delete(oldest);
    }
    state.expiresAt = now + keepMs;
  },
});

/** `notices` is a JSON object of `[postedAt, notice]` by id, and `next` is 0 after the last page. */
type Page = [now: number, notices: string, next: number];

const readPage = defineTableCommand({
  name: 'readNotices',
  delivery: 'read',
  run(state: TableState<Notices>, now, keepMs: number, _from: number): Page {
    const kept = [...(state.content ?? [])].filter(([, { postedAt }]) => postedAt + keepMs > now);
    return [
      now,
      `{${kept.map(([id, { postedAt, json }]) => `${JSON.stringify(id)}:[${postedAt},${json}]`)}}`,
      0,
    ];
  },
});

/** All that were posted in the last `keepMs`, newest first, and the store's time. */
export async function readNotices<Notice>(
  table: Table,
  keepMs: number,
): Promise<{ now: number; notices: [postedAt: number, notice: Notice][] }> {
  const byId = new Map<string, [number, Notice]>();
  for (let from = 1; ;) {
    const [now, json, next] = await table.send(readPage(keepMs, from));
    for (const [id, posted] of Object.entries<[number, Notice]>(JSON.parse(json))) byId.set(id, posted);
    if (next === 0) return { now, notices: [...byId.values()].sort(([a], [b]) => b - a) };
    from = next;
  }
}
