import type { Reply } from './client.mjs';
import { element } from './dom.mjs';

/** The body of a refusal, or of one of the service's own errors. */
interface Problem {
  detail?: string;
  'violated-policies'?: string[];
}

/** By status and rule. When two rules refuse a call, the earlier one here explains it. */
const EXPLANATIONS: Record<string, (when: string) => string> = {
  '429 hello': (when) => `Ten hellos a minute is the limit. Try again ${when}.`,
  '429 login.address': (when) => `Too many wrong passwords from this address. Try again ${when}.`,
  '429 login.account': (when) => `Too many wrong passwords for this account. Try again ${when}.`,
  '429 create-link.credits': (when) => `No links left. Buy a pack, or get more free ones ${when}.`,
  '429 create-link.burst': (when) => `Faster than your plan allows. Try again ${when}.`,
  '429 buy-pack': (when) => `This account has bought too many packs. Try again ${when}.`,
  '429 export.slots': () => 'Three exports are running. Try again when one has ended.',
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

function describe({ response, body }: Reply): string {
  const { ok, status, statusText, headers } = response;
  if (ok) return statusText;
  const { detail = statusText, 'violated-policies': rules = [] } = (body ?? {}) as Problem;
  const known = Object.keys(EXPLANATIONS).find((key) => rules.some((rule) => key === `${status} ${rule}`));
  return known ? EXPLANATIONS[known](inWords(Number(headers.get('Retry-After')))) : detail;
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
