import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Target } from '../../src/protocol';
import { Heading, Live } from '../components/live';
import { LookupForm } from '../components/lookup-forms';
import { showLookup } from '../route';
import { useView } from '../use-view';

/** Stands in for a look-up until the server has given its target in a form that may go into the address. */
export function TypedLookup({ typed }: { typed: Target }): VNode {
  const view = useView('conceal', typed);
  useLayoutEffect(() => void (view.data && showLookup(typed, view.data)), [view.data]);
  return (
    <>
      <Heading title="Look up" view={view} />
      <LookupForm target={typed} />
      <Live view={view}>{() => null}</Live>
    </>
  );
}
