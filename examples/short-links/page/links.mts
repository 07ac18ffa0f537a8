import type { Link } from '../links.js';
import { byId, element } from './dom.mjs';

export function shortLink({ code }: Link): HTMLElement {
  const href = `${location.origin}/s/${code}`;
  return element('a', { href }, href);
}

/** Lists an account's links, or a dash if they are unknown. */
export function showLinks(links?: Link[]): void {
  const list = byId('links');
  const codes = links?.map(({ code }) => code).join() ?? 'unknown';
  // Drawing the same list again would take the keyboard's focus out of it.
  if (list.dataset.codes === codes) return;
  list.dataset.codes = codes;
  const items = links?.map((link) =>
    element('li', {}, shortLink(link), element('small', { title: link.url }, link.url)),
  );
  list.replaceChildren(...(items ?? [element('li', {}, '–')]));
}
