import { useLayoutEffect, useState } from 'preact/hooks';
import type { Target } from '../src/protocol';

/** Where the operator is. It is kept in the address's fragment, so that links, reloading and going back work. */
export interface Route {
  screen: string;
  params: URLSearchParams;
}

function currentRoute(): Route {
  const [screen, query] = location.hash.slice(1).split('?');
  return { screen, params: new URLSearchParams(query) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => addEventListener('hashchange', () => setRoute(currentRoute())), []);
  return route;
}

export function linkTo(screen: string, params: Record<string, string> = {}): string {
  const query = new URLSearchParams(params).toString();
  return `#${screen}${query && `?${query}`}`;
}

export const linkToLimiter = (limiter: string): string => linkTo('limiter', { limiter });

const VALUE = 'is.';

/** The target must hold no secret, since the browser remembers addresses. */
export function linkToLookup({ subject }: Target): string {
  return linkTo(
    'lookup',
    Object.fromEntries(Object.entries(subject).map(([name, value]) => [VALUE + name, value])),
  );
}

/** The target in a link from `linkToLookup`. */
export function targetIn(params: URLSearchParams): Target {
  const values = [...params].filter(([name]) => name.startsWith(VALUE));
  return { subject: Object.fromEntries(values.map(([name, value]) => [name.slice(VALUE.length), value])) };
}
