/** What to hand a framework for a rejection. It would take one without a reason as permission to go on. */
export function errorFor(reason: unknown): Error {
  return (reason as Error | undefined) || new Error('Rejected without a reason');
}
