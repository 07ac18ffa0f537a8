// One text that all processes agree on. secret.lua has the format.
import { defineTableCommand, type TableState } from '../model/table';

/** Gives the text that is kept, which is `candidate` if there was none, and keeps it for `keepMs` from now. */
export const agreeOnSecret = defineTableCommand({
  name: 'agreeOnSecret',
  delivery: 'report',
  run(state: TableState<string>, now, candidate: string, keepMs: number): string {
    state.expiresAt = now + keepMs;
    return (state.content ??= candidate);
  },
});
