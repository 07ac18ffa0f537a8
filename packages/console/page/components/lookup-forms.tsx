import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ANY_ATTRIBUTE, type Target } from '../../src/protocol';
import { openLookup } from '../route';
import { useShell } from '../shell';
import { isEverybody } from './parts';
import { entriesOf, type Entry, FILLED, SubjectFields, targetFrom, VERBATIM } from './subject-fields';

function open(event: Event, entries: Entry[]): void {
  event.preventDefault();
  openLookup(targetFrom(entries));
}

/** The box in the header. */
export function QuickLookup(): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <form
      class="quick-lookup"
      role="search"
      onSubmit={(event) => open(event, [{ name: ANY_ATTRIBUTE, value: input.current!.value }])}
    >
      <input
        {...VERBATIM}
        {...FILLED}
        ref={input}
        type="search"
        aria-label="Look up an id or address"
        placeholder="Look up an id or address"
        aria-keyshortcuts="/"
      />
    </form>
  );
}

/** The form that takes a bare id, or any of the attributes that the limiters know. */
export function LookupForm({ target }: { target: Target }): VNode {
  const isBlank = isEverybody(target);
  const [entries, setEntries] = useState(isBlank ? [{ name: ANY_ATTRIBUTE, value: '' }] : entriesOf(target));
  const known = useShell().session.limiters.flatMap(({ attributes }) => attributes);
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => void (isBlank && form.current?.querySelector('input')?.focus()), []);
  return (
    <form ref={form} class="card lookup-form" role="search" onSubmit={(event) => open(event, entries)}>
      <SubjectFields
        entries={entries}
        onChange={setEntries}
        names={[ANY_ATTRIBUTE, ...new Set(known.sort())]}
      />
      <button class="primary">Look up</button>
    </form>
  );
}
