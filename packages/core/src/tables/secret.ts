// One text that all processes agree on. secret.lua has the format.
import { defineCommand } from '../model/command';
import type { TableState } from './table';

/** Gives the text that is kept, which is `candidate` if there was none, and keeps it for `keepMs` from now. */
export const agreeOnSecret = defineCommand({
  name: 'agreeOnSecret',
  delivery: 'report',
  run(state: TableState<string>, _rule, now, candidate: string, keepMs: number): string {
    state.expiresAt = now + keepMs;
    return (state.content ??= candidate);
  },
});
