import type { TrafficSpan } from '@headgate/core/operator';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Page } from '../../src/protocol';
import { numberInWords } from '../../src/words';
import { useShell } from '../shell';

const TYPING_PAUSE_MS = 250;

interface ActionProps {
  dialog: VNode;
  /** Tells it from the same button in other rows, for a screen reader. */
  about?: string;
  isPrimary?: boolean;
  children: string;
}

/** A button that starts a change. A read-only console has none. */
export function Action({ dialog, about, isPrimary, children }: ActionProps): VNode | null {
  const { session, showDialog } = useShell();
  if (session.readOnly) return null;
  return (
    <button
      type="button"
      class={isPrimary ? 'primary' : undefined}
      aria-label={about && `${children}: ${about}`}
      onClick={() => showDialog(dialog)}
    >
      {children}
    </button>
  );
}

export const SPANS: Record<TrafficSpan, string> = { '5m': '5 minutes', '1h': 'hour' };

interface SwitchProps<Value> {
  label: string;
  options: [value: Value, text: string][];
  value: Value;
  onChange(value: Value): void;
}

/** A row of buttons, of which one is pressed. */
export function Switch<Value>({ label, options, value, onChange }: SwitchProps<Value>): VNode {
  return (
    <div class="switch" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

export function SpanSwitch({
  span,
  onChange,
}: {
  span: TrafficSpan;
  onChange(span: TrafficSpan): void;
}): VNode {
  const options = Object.entries(SPANS).map(
    ([option, text]) => [option, `Last ${text}`] as [TrafficSpan, string],
  );
  return <Switch label="Time shown" options={options} value={span} onChange={onChange} />;
}

interface FilterProps {
  label: string;
  first: string;
  onChange(text: string): void;
}

/** A search box that reports its text when the typing pauses. */
export function Filter({ label, first, onChange }: FilterProps): VNode {
  const [text, setText] = useState<string | undefined>(undefined);
  useEffect(() => {
    if (text === undefined) return;
    const timer = setTimeout(() => onChange(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={text ?? first}
      onInput={(event) => setText(event.currentTarget.value)}
    />
  );
}

interface StepsProps {
  labels: [back: string, forward: string];
  /** Absent where there is no page to go to. */
  onBack?: () => void;
  onForward?: () => void;
  children?: ComponentChildren;
}

/** Buttons that turn a list's pages. They are never truly disabled, which would lose the keyboard's place. */
export function Steps({ labels, onBack, onForward, children }: StepsProps): VNode {
  return (
    <div class="pager">
      <button type="button" aria-disabled={!onBack} onClick={onBack}>
        {labels[0]}
      </button>
      <span>{children}</span>
      <button type="button" aria-disabled={!onForward} onClick={onForward}>
        {labels[1]}
      </button>
    </div>
  );
}

/** Turns the pages of a list that has more than one. It stays while the next page is on its way. */
export function Pager({
  page,
  onTurn,
}: {
  page?: Page<unknown>;
  onTurn(offset: number): void;
}): VNode | null {
  const [last, setLast] = useState(page);
  if (page && page !== last) setLast(page);
  if (!last || last.total <= last.size) return null;
  const { offset, size, total, items } = last;
  return (
    <Steps
      labels={['Previous', 'Next']}
      onBack={offset > 0 ? () => onTurn(Math.max(0, offset - size)) : undefined}
      onForward={offset + size < total ? () => onTurn(offset + size) : undefined}
    >
      {page &&
        `${numberInWords(offset + 1)} to ${numberInWords(offset + items.length)} of ${numberInWords(total)}`}
    </Steps>
  );
}
