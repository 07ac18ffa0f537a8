// Texts by id, each kept for a while after it was last posted. notices.lua has the format.
import { defineCommand } from '../model/command';
import { MAX_NOTICES } from './constants';
import type { TableState } from './table';

/** In the order in which they were last posted. */
type Notices = Map<string, { postedAt: number; json: string }>;

export const postNotice = defineCommand({
  name: 'postNotice',
  delivery: 'report',
  run(state: TableState<Notices>, _rule, now, id: string, json: string, keepMs: number): void {
    const notices: Notices = (state.content ??= new Map());
    notices.delete(id);
    notices.set(id, { postedAt: now, json });
    if (notices.size > MAX_NOTICES) notices.delete(notices.keys().next().value!);
    state.expiresAt = now + keepMs;
  },
});

/** Gives a JSON list of `[postedAt, notice]`. */
export const readNotices = defineCommand({
  name: 'readNotices',
  delivery: 'read',
  run(state: TableState<Notices>, _rule, now, keepMs: number): [now: number, notices: string] {
    const kept = [...(state.content?.values() ?? [])].filter(({ postedAt }) => postedAt + keepMs > now);
    return [now, `[${kept.map(({ postedAt, json }) => `[${postedAt},${json}]`)}]`];
  },
});
