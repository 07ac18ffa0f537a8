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
const HANDLE = 'handle.';

/** The target must be masked already, since the browser remembers addresses. */
export function linkToLookup({ subject, handles = {} }: Target): string {
  const prefixed = (prefix: string, values: object): string[][] =>
    Object.entries(values).map(([name, value]) => [prefix + name, value]);
  return linkTo('lookup', Object.fromEntries([...prefixed(VALUE, subject), ...prefixed(HANDLE, handles)]));
}

/** The target in a link from `linkToLookup`. */
export function targetIn(params: URLSearchParams): Target {
  const under = (prefix: string): Record<string, string> =>
    Object.fromEntries(
      [...params]
        .filter(([name]) => name.startsWith(prefix))
        .map(([name, value]) => [name.slice(prefix.length), value]),
    );
  return { subject: under(VALUE), handles: under(HANDLE) };
}
