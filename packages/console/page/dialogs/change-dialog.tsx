import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CallError } from '../api';
import { useShell } from '../shell';
import { Field } from './fields';

const IN_DOUBT = ' The change may have been made all the same: check the history before you try again.';

interface ChangeDialogProps {
  title: string;
  /** The label of the button that makes the change. */
  verb: string;
  isDangerous?: boolean;
  /** What the operator must tick first, for a change that affects everybody or nearly. */
  confirmation?: string | false;
  /** Sentences that the operator must see before the change is made. They need a tick too. */
  warnings?: readonly string[];
  /** Runs before `send`. If it resolves to false, the form has new warnings and stays open. */
  check?(): Promise<boolean>;
  /** Makes the change. `data` is false if there was nothing to change, and `remark` is said after `done`. */
  send(note: string | undefined): Promise<{ data: boolean; remark?: string }>;
  /** What to say when it is made. */
  done: string;
  /** What to say if there was nothing to change. */
  unchanged?: string;
  children: ComponentChildren;
}

/** The form around every change. It asks why, sends once, and stays open with the cause if that fails. */
export function ChangeDialog(props: ChangeDialogProps): VNode {
  const { showDialog, announce } = useShell();
  const dialog = useRef<HTMLDialogElement>(null);
  // State would be too late for a second Enter in the same frame.
  const isSending = useRef(false);
  const [progress, setProgress] = useState<{ isSending?: boolean; error?: string }>({});
  const [note, setNote] = useState('');

  const { warnings = [] } = props;
  const confirmation = props.confirmation || (warnings.length > 0 && 'I have read this.');

  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input:invalid, .why input')?.focus();
  }, []);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (isSending.current) return;
    isSending.current = true;
    setProgress({ isSending: true });
    let wasSent = false;
    try {
      if (props.check && !(await props.check())) {
        isSending.current = false;
        if (!dialog.current?.open) announce(`${props.title} was stopped by a warning. Nothing was changed.`);
        return setProgress({});
      }
      wasSent = true;
      const { data: isChanged, remark = '' } = await props.send(note.trim() || undefined);
      announce(
        isChanged ? `${props.done} ${remark}`.trim() : (props.unchanged ?? 'There was nothing to change.'),
      );
      dialog.current?.close();
    } catch (error) {
      const { message, isInDoubt } = error as CallError;
      const text = wasSent && isInDoubt ? message + IN_DOUBT : message;
      if (dialog.current?.open) setProgress({ error: text });
      else announce(`${props.title} failed. ${text}`);
      isSending.current = false;
    }
  }

  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onClose={() => showDialog(undefined)}>
      <form onSubmit={submit}>
        <h2 id="dialog-title">{props.title}</h2>
        <div class="dialog-body">
          {props.children}
          <div class="why">
            <Field label="Why (for the history)" value={note} onChange={setNote} maxLength={1000} />
          </div>
        </div>
        <div class="dialog-foot">
          {warnings.map((warning) => (
            <p key={warning} class="warning" role="alert">
              {warning}
            </p>
          ))}
          {confirmation && (
            <label key={[confirmation, ...warnings].join()} class="confirmation">
              <input type="checkbox" required /> {confirmation}
            </label>
          )}
          {progress.error && (
            <p class="error" role="alert">
              {progress.error}
            </p>
          )}
          <div class="dialog-buttons">
            <button type="button" onClick={() => dialog.current?.close()}>
              {progress.isSending ? 'Hide' : 'Cancel'}
            </button>
            <button class={props.isDangerous ? 'danger' : 'primary'} aria-disabled={progress.isSending}>
              {progress.isSending ? 'Sending…' : props.verb}
            </button>
          </div>
        </div>
      </form>
    </dialog>
  );
}
