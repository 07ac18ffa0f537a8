/** Reports a fault that has no caller to reject to, as a process warning of the type `HeadgateWarning`. */
export function warn(message: string, details: { code?: string; detail?: string } = {}): void {
  process.emitWarning(message, { type: 'HeadgateWarning', ...details });
}
