import { UNKNOWN_WAIT_MS } from '../../constants';
import { type Algorithm, State } from '../../model/algorithm';
import { defineCommand } from '../../model/command';
import lua from './concurrency.generated';

export interface PermitSettings {
  readonly limit: number;
  readonly lease: number;
}

/** A permit in the memory store. In Redis it is a name in a sorted set, so holders treat it as an opaque receipt. */
export interface Permit {
  readonly weight: number;
  leaseEnd: number;
}

class Permits extends State {
  /** A permit is its own receipt, so no other holder can name it. */
  readonly permits = new Set<Permit>();
  held = 0;
  /** No lease ends before this. */
  firstLeaseEnd = Infinity;

  override get pinned(): boolean {
    return true;
  }
}

function dropLapsed(state: Permits, now: number): void {
  if (now < state.firstLeaseEnd) return;
  state.firstLeaseEnd = Infinity;
  for (const permit of state.permits) {
    if (permit.leaseEnd <= now) free(state, permit);
    else state.firstLeaseEnd = Math.min(state.firstLeaseEnd, permit.leaseEnd);
  }
}

function startLease(state: Permits, rule: PermitSettings, now: number): number {
  const leaseEnd = now + rule.lease;
  state.expiresAt = Math.max(state.expiresAt, leaseEnd);
  state.firstLeaseEnd = Math.min(state.firstLeaseEnd, leaseEnd);
  return leaseEnd;
}

function free(state: Permits, permit: Permit): void {
  if (state.permits.delete(permit)) state.held -= permit.weight;
}

export const concurrencyAlgorithm: Algorithm<Permits, PermitSettings> = {
  lua,
  storage: 'own-key',
  variant: () => [],
  blank: () => new Permits(),
  check(state, rule, now, cost): number {
    dropLapsed(state, now);
    if (cost > rule.limit) return Infinity;
    return cost === 0 || state.held + cost <= rule.limit ? 0 : UNKNOWN_WAIT_MS;
  },
  commit(state, rule, now, cost): Permit {
    const permit = { weight: cost, leaseEnd: startLease(state, rule, now) };
    state.permits.add(permit);
    state.held += cost;
    return permit;
  },
  status: (state, rule) => ({ remaining: Math.max(0, rule.limit - state.held), resetMs: 0 }),
};

export const release = defineCommand({
  name: 'release',
  isUrgent: true,
  delivery: 'release',
  run(state: Permits, _rule, _now, permit: Permit): void {
    free(state, permit);
    if (state.held === 0) state.expiresAt = 0;
  },
});

/** The result is 1 if the permit was still held. */
export const renew = defineCommand({
  name: 'renew',
  isUrgent: true,
  delivery: 'write',
  run(state: Permits, rule: PermitSettings, now, permit: Permit): 0 | 1 {
    if (!state.permits.has(permit) || permit.leaseEnd <= now) return 0;
    permit.leaseEnd = startLease(state, rule, now);
    return 1;
  },
});
