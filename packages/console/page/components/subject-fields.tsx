import type { VNode } from 'preact';
import { ANY_ATTRIBUTE, type Target } from '../../src/protocol';
import { attributeInWords } from '../../src/words';

/** An attribute as it is being typed. */
export interface Entry {
  name: string;
  value: string;
}

/** For a field that takes an id, which a phone must not correct and a browser must not remember. */
export const VERBATIM = {
  autocomplete: 'off',
  autocapitalize: 'off',
  // In lower case it would set a boolean property, to which 'off' means true.
  autoCorrect: 'off',
  spellcheck: false,
} as const;

/** For a field in which blanks alone do not count. */
export const FILLED = { required: true, pattern: '.*\\S.*' } as const;

const IPV4_RANGE = /^\s*(\d+\.){3}\d+\//;

export function entriesOf({ subject }: Target): Entry[] {
  return Object.entries(subject).map(([name, value]) => ({ name, value }));
}

export function targetFrom(entries: Entry[]): Target {
  return {
    subject: Object.fromEntries(entries.map(({ name, value }) => [name, value.trim()])),
  };
}

interface SubjectFieldsProps {
  entries: Entry[];
  onChange(entries: Entry[]): void;
  /** The attributes to choose from. */
  names: string[];
  /** Whether an address may be a range. */
  takesRanges?: boolean;
}

/** A line for each attribute of a subject, with its name and value. */
export function SubjectFields({ entries, onChange, names, takesRanges }: SubjectFieldsProps): VNode {
  const unused = names.filter((name) => entries.every((entry) => entry.name !== name));
  const next = unused.find((name) => name !== ANY_ATTRIBUTE);
  const isBare = entries[0].name === ANY_ATTRIBUTE;
  const choices = unused.filter((name) => name !== ANY_ATTRIBUTE || entries.length === 1);
  const addressHint = takesRanges ? '198.51.100.7 or 198.51.100.0/24' : '198.51.100.7';
  return (
    <div class="subject-fields">
      {entries.map(({ name, value }, index) => {
        const replace = (entry: Entry): void => onChange(entries.with(index, entry));
        const label = attributeInWords(name) || 'Id or address';
        return (
          <div key={index} class="entry">
            <select
              aria-label={`Attribute ${index + 1}`}
              value={name}
              onChange={(event) => replace({ name: event.currentTarget.value, value })}
            >
              {[...new Set([...names.filter((each) => each === name || choices.includes(each)), name])].map(
                (choice) => (
                  <option key={choice} value={choice}>
                    {attributeInWords(choice) || 'any kind'}
                  </option>
                ),
              )}
            </select>
            <input
              {...VERBATIM}
              {...FILLED}
              aria-label={label}
              placeholder={name === 'ip' ? addressHint : name ? undefined : label}
              value={value}
              onInput={(event) => replace({ name, value: event.currentTarget.value })}
            />
            {entries.length > 1 && (
              <button
                type="button"
                aria-label={`Leave out ${label}`}
                onClick={() => onChange(entries.toSpliced(index, 1))}
              >
                ×
              </button>
            )}
          </div>
        );
      })}
      {takesRanges && entries.some(({ name, value }) => name !== 'ip' && IPV4_RANGE.test(value)) && (
        <p class="error" role="alert">
          Only the attribute “address” takes a range. Under another, this is just text.
        </p>
      )}
      {next !== undefined && !isBare && (
        <button type="button" class="link" onClick={() => onChange([...entries, { name: next, value: '' }])}>
          Add an attribute
        </button>
      )}
    </div>
  );
}
