import type { InputHTMLAttributes, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { FILLED, VERBATIM } from '../components/subject-fields';

interface Bound<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

type FieldProps = Bound<string> &
  Omit<InputHTMLAttributes<HTMLInputElement>, keyof Bound<string> | 'role' | 'list'>;

export function Field({ label, onChange, ...input }: FieldProps): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        autocomplete="off"
        {...(input as object)}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** A field for a whole number, which may have its thousands set apart as the console writes them. */
export function CountField(props: FieldProps): VNode {
  const title = 'A whole number, such as 5000 or 5,000';
  return <Field inputMode="numeric" pattern="\s*(\d+|\d{1,3}([, _]\d{3})+)\s*" title={title} {...props} />;
}

/** The number in a valid `CountField`. */
export const countIn = (text: string): number => Number(text.replace(/\D/g, ''));

type ChoiceProps<Value extends string> = Bound<Value> & { options: [value: Value, label: string][] };

export function Choice<Value extends string>({ label, value, onChange, options }: ChoiceProps<Value>): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        required={options.every(([option]) => option)}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value as Value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The value of a `DurationField` for a change that has no end. */
export const NO_END = 'no end';
const OTHER = 'other';
const USUAL = ['5 minutes', '15 minutes', '1 hour', '4 hours', '1 day', '7 days', '30 days'];

/** The usual durations to pick from, or any other to type. Its value is text that the server reads. */
export function DurationField({
  label,
  value,
  onChange,
  mayBeEndless,
}: Bound<string> & { mayBeEndless?: boolean }): VNode {
  const [isTyped, setTyped] = useState(false);
  const options = USUAL.map((duration): [string, string] => [duration, duration]);
  if (mayBeEndless) options.push([NO_END, 'Until removed']);
  function choose(choice: string): void {
    setTyped(choice === OTHER);
    onChange(choice === OTHER ? '' : choice);
  }
  return (
    <div class="side-by-side">
      <Choice
        label={label}
        value={isTyped ? OTHER : value}
        onChange={choose}
        options={[...options, [OTHER, 'Another time…']]}
      />
      {isTyped && (
        <Field
          {...VERBATIM}
          {...FILLED}
          label="Time"
          placeholder="90 minutes"
          value={value}
          onChange={onChange}
        />
      )}
    </div>
  );
}
