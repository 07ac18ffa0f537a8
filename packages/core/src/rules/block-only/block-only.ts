import { type Algorithm, State } from '../algorithm';
import lua from './block-only.generated';

/** Stands in for a rule where only its block matters: for a subject with no limit, and in `block` and `reset`. */
export const blockOnly: Algorithm = {
  lua,
  blank: () => new State(),
  check: () => 0,
  commit: () => 0,
  status(_state, _rule, _now, into): void {
    into.remaining = 1;
  },
  commands: {},
};
