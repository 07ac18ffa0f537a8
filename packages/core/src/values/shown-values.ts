// Spaces around what an operator types are a slip. But a client can choose an id that has them, such as `ann `, or
// one with an invisible character, and an action on it must not fall on `ann`. So such an id is shown, and typed, in
// quotes, where `\u200b` stands for that character. So is an id that is in quotes itself.
// Outside quotes a backslash is an ordinary character.

const OUTER_SPACE = /^\s|\s$/;
/** Controls, invisible and direction marks, line separators and halves of pairs. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}]/gu;
const ESCAPE = /\\u([\da-f]{4})/g;
const QUOTED = /^".+"$/s;

/** The text with each unprintable character spelled out as JSON does, such as `\u001b`. */
export function spellOut(text: string): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(UNPRINTABLE, (character) => character.split('').map(escape).join(''));
}

/** A value as it is shown to an operator. */
export function showValue(value: string): string {
  return needsQuotes(value) ? `"${spellOut(value.replace(ESCAPE, '\\u005cu$1'))}"` : value;
}

/** The value that an operator means by this text. */
export function readTypedValue(typed: string): string {
  const text = typed.trim();
  if (!QUOTED.test(text)) return text;
  return text.slice(1, -1).replace(ESCAPE, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

function needsQuotes(value: string): boolean {
  return OUTER_SPACE.test(value) || value.search(UNPRINTABLE) >= 0 || QUOTED.test(value);
}
