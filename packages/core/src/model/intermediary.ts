import type { Deciding } from './backend';
import type { RuleDefinition } from './rule';

/** A rule that stands between its limiter and the store, to change checks and answers. It is the limiter's only rule. */
export interface Intermediary extends RuleDefinition {
  askThrough(backend: Deciding): Deciding;
}

export function isIntermediary(definition: RuleDefinition): definition is Intermediary {
  return 'askThrough' in definition;
}

/** What decides the calls under a rule. */
export function backendFor(definition: RuleDefinition | undefined, backend: Deciding): Deciding {
  return definition && isIntermediary(definition) ? definition.askThrough(backend) : backend;
}
