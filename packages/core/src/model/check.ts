import type { AppliedRule, Target } from './applied-rule';
import type { UntypedAttributes } from './subject';

/** One rule's part in one call: may this subject have this cost? */
export class Check implements Target {
  constructor(
    readonly rule: AppliedRule,
    readonly subjectKey: string,
    readonly cost: number,
    readonly subject?: UntypedAttributes,
    /** What the algorithm is told about this one call. It must fit in JSON. */
    readonly details?: unknown,
  ) {}

  /** False if the check stands for everybody, or for all whose subject is not known. */
  get isOfOneSubject(): boolean {
    return !this.subjectKey.startsWith('*');
  }

  /** Whether the cost exceeds the rule's whole limit. */
  get oversized(): boolean {
    return this.cost > (this.rule.settings.limit ?? Infinity);
  }
}

/** One call's checks, in the order of its rules. */
export type Checks = readonly Check[];

/** Whether two calls ask the same rules, with the same settings, about the same subject and cost. */
export function sameCall(checks: Checks, others: Checks): boolean {
  const isSame = ({ rule, cost, subjectKey }: Check, i: number): boolean =>
    rule === others[i].rule && cost === others[i].cost && subjectKey === others[i].subjectKey;
  return checks.length === others.length && checks.every(isSame);
}
