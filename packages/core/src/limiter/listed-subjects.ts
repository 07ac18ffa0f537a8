// Lets a program act on a subject that `top` has listed by its fingerprint. The text alone would not do: a client can
// send somebody else's fingerprint as its own name, and an app may well reset the name that has just logged in.
import { ConfigError, show } from '../errors';
import { isAttributes, type Subject, withFingerprints } from '../model/subject';
import { Fingerprint } from '../values/fingerprint';
import type { BoundRule } from './bound-rule';
import type { TopSubject } from './traffic/types';

const listed = new WeakSet<object>();

export function noteListed(top: TopSubject[]): TopSubject[] {
  for (const { subject } of top) listed.add(subject);
  return top;
}

/** If the subject is an object from `top`, its fingerprints stand for their values. Any other is returned as it is. */
export function resolveListed(
  method: 'peek' | 'reset' | 'block',
  subject: Subject,
  rules: readonly BoundRule[],
): Subject {
  if (!isAttributes(subject) || !listed.has(subject)) return subject;
  const attributes = withFingerprints(subject);
  for (const rule of rules) {
    const isHidden =
      rule.covers(attributes) && rule.by.some((name) => attributes[name] instanceof Fingerprint);
    // Several values may be shortened to one hash, and a rule's function may read the value.
    if (isHidden && (rule.by.length > 1 || (method === 'peek' && rule.dynamic)))
      throw new ConfigError(
        `${method}() needs the whole value under rule ${show(rule.name)}, and top() has only its fingerprint. ` +
          "Use override(), or the operator's inspect() and reset().",
      );
  }
  return attributes;
}
