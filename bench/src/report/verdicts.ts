import { median } from '../harness/figures';
import { isHeadgate, type Result, type Target } from '../harness/scenario';

const LONGEST_SCRIPT_MS = 5;

const COMPARE: Record<Target['is'], (value: number, bound: number) => boolean> = {
  'at least': (value, bound) => value >= bound,
  above: (value, bound) => value > bound,
  'at most': (value, bound) => value <= bound,
  under: (value, bound) => value < bound,
};

export interface Verdict extends Target {
  value: number;
  met: boolean;
}

/** The scenario's targets and the bound on script calls, leaving out those whose contenders did not run. */
export function verdicts(result: Result): Verdict[] {
  const { scenario, turns } = result;
  return [...scenario.targets, ...scriptTarget(result)]
    .filter(({ contender, versus = contender }) => turns.has(contender) && turns.has(versus))
    .map((target) => {
      const of = (name: string): number => median(turns.get(name)!, target.figure);
      const value = of(target.contender) / (target.versus ? of(target.versus) : 1);
      return { ...target, value, met: COMPARE[target.is](value, target.bound) };
    });
}

/** The bound applies to every Headgate contender, so the one that held Redis longest stands for all. */
function scriptTarget({ scenario, turns }: Result): Target[] {
  if (scenario.redis === 'none') return [];
  const longest = (name: string): number => median(turns.get(name)!, 'longestScriptMs');
  return [...turns.keys()]
    .filter(isHeadgate)
    .sort((a, b) => longest(b) - longest(a))
    .slice(0, 1)
    .map((contender) => ({ contender, figure: 'longestScriptMs', is: 'at most', bound: LONGEST_SCRIPT_MS }));
}
