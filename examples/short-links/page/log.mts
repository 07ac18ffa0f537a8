import { byId, element } from './dom.mjs';

const MAX_ENTRIES = 30;

export function log(title: string, ...lines: HTMLElement[]): void {
  const list = byId('log');
  list.prepend(element('li', {}, element('b', {}, title), ...lines));
  list.children[MAX_ENTRIES]?.remove();
}

export function logFailure(title: string, error: Error): void {
  log(title, element('span', { className: 'refusal' }, error.message));
}

/** Logs one line for each kind of answer, with its count. */
export async function logAnswers(title: string, responses: Response[]): Promise<void> {
  const counts = new Map<string, number>();
  for (const answer of (await Promise.all(responses.map(describe))).sort()) {
    counts.set(answer, (counts.get(answer) ?? 0) + 1);
  }
  const lines = [...counts].map(([answer, count]) =>
    element('span', { className: answer.startsWith('2') ? '' : 'refusal' }, `${count} × ${answer}`),
  );
  log(title, ...lines);
}

async function describe(response: Response): Promise<string> {
  if (response.ok) {
    await response.blob();
    return `${response.status} ${response.statusText}`;
  }
  const { detail, title, 'violated-policies': policies } = await response.json();
  const cause = policies?.length ? `by ${policies.join(', ')}` : (detail ?? title);
  const retryAfter = response.headers.get('Retry-After');
  return `${response.status} ${cause}${retryAfter ? `, retry in ${retryAfter} s` : ''}`;
}
