import { attributeInWords } from './subjects';

/** The library's names for what an operator types, and the operator's own. */
const FIELDS: [option: RegExp, field: (name: string) => string][] = [
  [/^(?:for|duration)$/, () => 'time'],
  [/^limit$/, () => 'number of credits'],
  [/^id$/, () => 'pack id'],
  [/^expiresAt$/, () => 'end'],
  [/^limits\.(.+)$/, (rule) => `limit of ${rule}`],
  [/^rule in (?:rules|limits)$/, () => 'rule'],
  [/^"(.+)" in match$/, attributeInWords],
];

/** A `ConfigError`'s message, with the field that the operator filled in named in place of the library's option. */
export function problemInWords(message: string): string {
  return message.replace(/(?<=^Invalid ).+?(?=: )/, (option) => {
    for (const [pattern, field] of FIELDS) {
      const found = pattern.exec(option);
      if (found) return field(found[1]);
    }
    return option;
  });
}
