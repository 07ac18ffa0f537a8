import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ANY_ATTRIBUTE, type Target } from '../../src/protocol';
import { call, type CallError } from '../api';
import { linkToLookup } from '../route';
import { useShell } from '../shell';
import { isEverybody } from './parts';
import { entriesOf, FILLED, SubjectFields, targetFrom, VERBATIM } from './subject-fields';

/** Gives a function that opens a look-up, and why it last failed. A typed secret never gets into the address. */
function useLookup(): [open: (event: Event, target: Target) => void, failure: VNode | undefined] {
  const [error, setError] = useState('');
  function open(event: Event, target: Target): void {
    event.preventDefault();
    setError('');
    call('conceal', target).then(
      ({ data }) => (location.hash = linkToLookup(data)),
      ({ message }: CallError) => setError(message),
    );
  }
  const failure = (
    <p class="error" role="alert">
      {error}
    </p>
  );
  return [open, error ? failure : undefined];
}

/** The box in the header. The key `/` goes to it. */
export function QuickLookup(): VNode {
  const [open, failure] = useLookup();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    function focusOnSlash(event: KeyboardEvent): void {
      if (event.key !== '/' || (event.target as Element).closest('input, select, dialog')) return;
      event.preventDefault();
      input.current?.focus();
    }
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);
  return (
    <form
      class="quick-lookup"
      role="search"
      onSubmit={(event) => open(event, targetFrom([{ name: ANY_ATTRIBUTE, value: input.current!.value }]))}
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
      {failure}
    </form>
  );
}

/** The form that takes a bare id, or any of the attributes that the limiters know. */
export function LookupForm({ target }: { target: Target }): VNode {
  const [open, failure] = useLookup();
  const isBlank = isEverybody(target);
  const [entries, setEntries] = useState(isBlank ? [{ name: ANY_ATTRIBUTE, value: '' }] : entriesOf(target));
  const known = useShell().session.limiters.flatMap(({ attributes }) => attributes);
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => void (isBlank && form.current?.querySelector('input')?.focus()), []);
  return (
    <form
      ref={form}
      class="card lookup-form"
      role="search"
      onSubmit={(event) => open(event, targetFrom(entries))}
    >
      <SubjectFields
        entries={entries}
        onChange={setEntries}
        names={[ANY_ATTRIBUTE, ...new Set(known.sort())]}
      />
      <button class="primary">Look up</button>
      {failure}
    </form>
  );
}
