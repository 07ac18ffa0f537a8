/** Reports a fault that has no caller to reject to, as a process warning of the type `HeadgateWarning`. */
export function warn(message: string, details: { code?: string; detail?: string } = {}): void {
  process.emitWarning(message, { type: 'HeadgateWarning', ...details });
}

/** The codes of the warnings that have been given. */
export type Warned = Set<string>;

/** Warns unless `warned` has that code already. */
export function warnOnce(warned: Warned, code: string, message: string): void {
  if (warned.has(code)) return;
  warned.add(code);
  warn(message, { code });
}
