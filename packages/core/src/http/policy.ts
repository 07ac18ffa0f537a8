import type { Limiter } from '../limiter/limiter';

/** What clients know a rule as. Characters that no header can carry are percent-encoded as UTF-8. */
export function policyName({ name: limiter }: Limiter, rule: string): string {
  let name = rule;
  if (limiter !== undefined) name = rule === 'default' ? limiter : `${limiter}.${rule}`;
  return name.replace(/[^ -~]+/g, (text) =>
    Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&'),
  );
}
