import type { PublishedLimiter } from '@headgate/core/operator';
import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Session } from '../src/protocol';

/** What the frame around the screens offers them. */
export interface Shell {
  /** From the latest answer. Until the first, there are no limiters and nothing can be changed. */
  session: Session;
  setSession(session: Session): void;
  /** Shows a dialog, or closes it. The frame holds it, so that it outlives the row that it was opened from. */
  showDialog(dialog: VNode | undefined): void;
  /** Tells the operator that a change was made, and has the screen read its figures again. */
  announce(text: string): void;
  /** Counts the changes that were made. */
  revision: number;
}

export const ShellContext = createContext<Shell>(undefined as never);

export const useShell = (): Shell => useContext(ShellContext);

export function useLimiter(id: string): PublishedLimiter | undefined {
  return useShell().session.limiters.find((limiter) => limiter.id === id);
}
