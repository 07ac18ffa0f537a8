// Spaces around what an operator types are a slip. But a client can choose an id that has them, such as `ann `, and
// an action on it must not fall on `ann`. So such an id is shown, and typed, in quotes.

/** It looks through quotes, or an id that has them itself would read as the id inside them. */
const OUTER_SPACE = /^"*\s|\s"*$/;

/** A value as it is shown to an operator. */
export function quoteOuterSpaces(value: string): string {
  return OUTER_SPACE.test(value) ? `"${value}"` : value;
}

/** The value that an operator means by this text. Quotes that guard no space are part of it. */
export function readTypedValue(typed: string): string {
  const text = typed.trim();
  const inner = text.slice(1, -1);
  return quoteOuterSpaces(inner) === text ? inner : text;
}
