import type { Reply } from './client.mjs';
import { element } from './dom.mjs';
import { isBannedFrom } from './steering.mjs';

/** The body of a refusal, or of one of the service's own errors. */
interface Problem {
  detail?: string;
  'violated-policies'?: string[];
  error?: { code: string };
}

/** By status and rule. When two rules refuse a call, the earlier one here explains it. None states a limit, which an override can change. */
const EXPLANATIONS: Record<string, (when: string) => string> = {
  '429 hello': (when) => `Too many hellos for one minute. Try again ${when}.`,
  '429 login.address': (when) => `Too many wrong passwords from this address. Try again ${when}.`,
  '429 login.account': (when) => `Too many wrong passwords for this account. Try again ${when}.`,
  '429 create-link.credits': (when) => `No links left. Buy a pack, or get more free ones ${when}.`,
  '429 create-link.burst': (when) => `Faster than your account may create links. Try again ${when}.`,
  '429 buy-pack': (when) => `This account has bought too many packs. Try again ${when}.`,
  '429 export.slots': () => 'Every permit is held. Try again when an export has ended.',
  '503 scan.scanner': (when) => `The circuit is open, to spare the upstream. Try again ${when}.`,
  '503 create-link.credits': () => 'Links need Redis, which is unreachable. Try again when it is back.',
  '503 export.slots': () => 'Exports need Redis, which is unreachable. Try again when it is back.',
};

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60 } as const;

/** Such as "in 16 hours". It is rounded up, so that whoever waits that long is not early. */
function inWords(seconds: number): string {
  const unit = (['day', 'hour', 'minute'] as const).find((name) => seconds >= 2 * SECONDS_IN[name]);
  return new Intl.RelativeTimeFormat('en').format(
    Math.ceil(seconds / (unit ? SECONDS_IN[unit] : 1)),
    unit ?? 'second',
  );
}

/** Only the login limit blocks anybody by itself. Any other block is an operator's ban. */
function isBan({ error, 'violated-policies': rules = [] }: Problem): boolean {
  return error?.code === 'blocked' && (!rules.includes('login.account') || isBannedFrom('login'));
}

function describe({ response, body }: Reply): string {
  const { ok, status, statusText, headers } = response;
  if (ok) return statusText;
  const problem: Problem = body ?? {};
  const { detail = statusText, 'violated-policies': rules = [], error } = problem;
  const wait = headers.get('Retry-After');
  const when = wait && inWords(Number(wait));
  if (isBan(problem)) return `An operator has banned you. The ban ends ${when ?? 'when it is removed'}.`;
  if (error?.code === 'cost_exceeds_limit') return 'An operator has set this limit to 0.';
  const known = Object.keys(EXPLANATIONS).find((key) => rules.some((rule) => key === `${status} ${rule}`));
  return known && when ? EXPLANATIONS[known](when) : detail;
}

export function failureLine(text: string): HTMLElement {
  return element('span', { className: 'refusal' }, text);
}

/** One line for each kind of answer, successes first. The answers to a burst also get their count and status. */
export function answerLines(replies: Reply[]): HTMLElement[] {
  const sorted = [...replies].sort((a, b) => a.response.status - b.response.status);
  const kinds = new Map<string, Reply[]>();
  for (const reply of sorted) kinds.set(describe(reply), [...(kinds.get(describe(reply)) ?? []), reply]);
  return [...kinds].map(([words, alike]) => {
    const { ok, status } = alike[0].response;
    const text = replies.length > 1 ? `${alike.length} × ${status} ${words}` : words;
    return ok ? element('span', {}, text) : failureLine(text);
  });
}
