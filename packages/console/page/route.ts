import { useLayoutEffect, useState } from 'preact/hooks';
import type { Target } from '../src/protocol';

/** Where the operator is. It is kept in the address's fragment, so that links, reloading and going back work. */
export interface Route {
  screen: string;
  params: URLSearchParams;
  /** A look-up as it was typed. It may hold a secret, so it is not in the address. */
  typed?: Target;
  /** Differs each time the operator goes somewhere. */
  visit: number;
}

/** The latest look-up as it was typed, and as the address has it. It is kept only in this page's memory. */
let latest: { typed: Target; concealed: Target } | undefined;
let visits = 0;
let showRoute: (route: Route) => void;

function currentRoute(typed?: Target): Route {
  const [screen, query] = location.hash.slice(1).split('?');
  return { screen, params: new URLSearchParams(query), typed, visit: visits++ };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    showRoute = setRoute;
    addEventListener('hashchange', () => setRoute(currentRoute()));
  }, []);
  return route;
}

/** Goes to the look-up at once. From there it loads, fails and is left like any other screen. */
export function openLookup(typed: Target): void {
  history.pushState(null, '', linkTo('lookup'));
  showRoute(currentRoute(typed));
}

/** Goes on to the look-up under an address that holds no secret. */
export function showLookup(typed: Target, concealed: Target): void {
  latest = { typed, concealed };
  location.replace(linkToLookup(concealed));
}

/** The target with the values that were just typed in place of their fingerprints, which cannot find as much. */
export function asTyped({ subject }: Target): Target {
  const entries = Object.entries(subject).map(([name, value]) => [
    name,
    latest?.concealed.subject[name] === value ? latest.typed.subject[name] : value,
  ]);
  return { subject: Object.fromEntries(entries) };
}

/** `useState` for a screen's filter or page, which the browser's history keeps for going back and reloading. */
export function useRemembered<Value>(name: string, first: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState<Value>(history.state?.[name] ?? first);
  function remember(changed: Value): void {
    history.replaceState({ ...history.state, [name]: changed }, '');
    setValue(changed);
  }
  return [value, remember];
}

export function linkTo(screen: string, params: Record<string, string> = {}): string {
  const query = new URLSearchParams(params).toString();
  return `#${screen}${query && `?${query}`}`;
}

export const linkToLimiter = (limiter: string): string => linkTo('limiter', { limiter });

const VALUE = 'is.';

/** The target must hold no secret, since the browser remembers addresses. */
function paramsOf({ subject }: Target): Record<string, string> {
  return Object.fromEntries(Object.entries(subject).map(([name, value]) => [VALUE + name, value]));
}

export const linkToLookup = (target: Target): string => linkTo('lookup', paramsOf(target));

export const linkToAccount = (ledger: string, account: Target): string =>
  linkTo('account', { ledger, ...paramsOf(account) });

/** The target in a link to a look-up or an account. */
export function targetIn(params: URLSearchParams): Target {
  const values = [...params].filter(([name]) => name.startsWith(VALUE));
  return { subject: Object.fromEntries(values.map(([name, value]) => [name.slice(VALUE.length), value])) };
}
