import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Session } from '../src/protocol';
import { QuickLookup } from './components/lookup-forms';
import { asTyped, linkTo, type Route, targetIn, useRoute } from './route';
import { Account } from './screens/account';
import { History } from './screens/history';
import { Limiter } from './screens/limiter';
import { Lookup } from './screens/lookup';
import { Overrides } from './screens/overrides';
import { Overview } from './screens/overview';
import { Processes } from './screens/processes';
import { TypedLookup } from './screens/typed-lookup';
import { type Shell, ShellContext } from './shell';

const NOTICE_MS = 8000;
const TABS = {
  traffic: 'Traffic',
  lookup: 'Look up',
  overrides: 'Overrides',
  processes: 'Processes',
  history: 'History',
};
const NO_SESSION: Session = { now: 0, operator: '', readOnly: true, limiters: [] };

function Screen({ screen, params, typed }: Route): VNode {
  if (typed) return <TypedLookup typed={typed} />;
  if (screen === 'limiter') return <Limiter id={params.get('limiter') ?? ''} />;
  if (screen === 'lookup') return <Lookup target={asTyped(targetIn(params))} />;
  if (screen === 'account') return <Account ledger={params.get('ledger') ?? ''} account={targetIn(params)} />;
  if (screen === 'overrides') return <Overrides firstLimiter={params.get('limiter') ?? ''} />;
  if (screen === 'processes') return <Processes />;
  if (screen === 'history') return <History />;
  return <Overview />;
}

function Header({ screen, session }: { screen: string; session: Session }): VNode {
  const current = screen in TABS ? screen : screen === 'account' ? 'lookup' : 'traffic';
  return (
    <header class="top">
      <a class="brand" href={linkTo('traffic')}>
        <img src="?asset=icon" alt="" width="26" height="26" />
        Headgate
      </a>
      <nav aria-label="Screens">
        {Object.entries(TABS).map(([name, label]) => (
          <a key={name} href={linkTo(name)} aria-current={name === current ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {screen !== 'lookup' && <QuickLookup />}
      {session.operator && (
        <p class="operator">
          <span>{session.operator}</span> {session.readOnly && <span class="badge">Read-only</span>}
        </p>
      )}
    </header>
  );
}

/** The frame around the screens. */
export function App(): VNode {
  const route = useRoute();
  const [session, setSession] = useState(NO_SESSION);
  const [dialog, showDialog] = useState<VNode | undefined>(undefined);
  const [notice, setNotice] = useState({ text: '', revision: 0 });
  const main = useRef<HTMLElement>(null);
  const announce = (text: string): void => setNotice(({ revision }) => ({ text, revision: revision + 1 }));
  const shell: Shell = { session, setSession, showDialog, announce, revision: notice.revision };

  useEffect(() => {
    const timer = setTimeout(() => setNotice((shown) => ({ ...shown, text: '' })), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice.revision]);

  // A new screen starts at its top, for the eye and the keyboard alike. That is done before it is shown, or it
  // could take the keyboard from a field, or close a dialog, that the operator has already gone to.
  const firstRoute = useRef(route);
  useLayoutEffect(() => {
    if (route === firstRoute.current) return;
    showDialog(undefined);
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [route]);

  return (
    <ShellContext.Provider value={shell}>
      <Header screen={route.screen} session={session} />
      <main ref={main} tabIndex={-1}>
        <Screen key={route.visit} {...route} />
      </main>
      {dialog}
      <div class="notice" role="status">
        {notice.text && <p>{notice.text}</p>}
      </div>
    </ShellContext.Provider>
  );
}
