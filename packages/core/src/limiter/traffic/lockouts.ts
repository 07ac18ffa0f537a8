// Lists the blocks and open circuits that an operator could not find without knowing their whole subject.
import type { Target } from '../../model/applied-rule';
import type { StoreHandle } from '../../model/store';
import { ifShortened } from '../../model/subject';
import { addDeadline, readDeadlines } from '../../tables/deadlines';
import { Table } from '../../tables/table';
import type { Sighting } from './rings';

/** A subject that was locked out under a rule. It may have been let in again since. */
export type Lockout = Pick<Sighting, 'rule' | 'subject' | 'key'>;
type Kind = 'blocks' | 'circuits';

/** A block by one attribute is found by its value, and a circuit that everybody shares by its rule. */
function needsListing({ by, definition }: Target['rule']): boolean {
  return by.length > (definition.circuit ? 0 : 1);
}

/** `values` are those of the rule's attributes, with no secret in them. It never rejects, since the lockout holds whether or not it is listed. */
export async function listLockout(
  store: StoreHandle,
  { rule, subjectKey }: Target,
  values: readonly string[] | undefined,
  forMs: number,
): Promise<void> {
  if (!values || !needsListing(rule)) return;
  const subject = Object.fromEntries(rule.by.map((name, at) => [name, values[at]]));
  const table = lockoutTable(store, rule.owner.namespace, rule.definition.circuit ? 'circuits' : 'blocks');
  const lockout: Lockout = { rule: rule.name, subject, key: ifShortened(subjectKey) };
  await table.send(addDeadline(JSON.stringify(lockout), forMs)).catch(() => {});
}

/** Those whose subject has that attribute, or all. The one that ends last is first. */
export async function readLockouts(
  store: StoreHandle,
  limiter: string,
  kind: Kind,
  attribute?: readonly [name: string, published: string],
): Promise<Lockout[]> {
  const part = attribute?.map((text) => JSON.stringify(text)).join(':') ?? '';
  return (await readDeadlines(lockoutTable(store, limiter, kind), part)).map((text) => JSON.parse(text));
}

export function lockoutTable(store: StoreHandle, limiter: string, kind: Kind): Table {
  return new Table(store, `${kind}:${limiter}`);
}
