import type { Link } from '../links.js';
import { byId, element } from './dom.mjs';

export function shortLink({ code }: Link): HTMLElement {
  const href = `${location.origin}/s/${code}`;
  return element('a', { href }, href);
}

/** Lists an account's links, or a dash if they are unknown. The focus stays on its link, or else on the list. */
export function showLinks(links?: Link[]): void {
  const list = byId('links');
  const codes = links?.map(({ code }) => code).join() ?? 'unknown';
  if (list.dataset.codes === codes) return;
  list.dataset.codes = codes;
  const focused = [...list.querySelectorAll('a')].find((link) => link === document.activeElement);
  const items = links?.map((link) =>
    element('li', {}, shortLink(link), element('small', { title: link.url }, link.url)),
  );
  list.replaceChildren(...(items ?? [element('li', {}, '–')]));
  if (!focused) return;
  const same = [...list.querySelectorAll('a')].find(({ href }) => href === focused.href);
  (same ?? list).focus({ preventScroll: true });
}
