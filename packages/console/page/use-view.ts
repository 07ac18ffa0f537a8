import { useEffect, useState } from 'preact/hooks';
import type { Input, Output, Views } from '../src/protocol';
import { call, type CallError } from './api';
import { useShell } from './shell';

const POLL_MS = 2000;
const CURRENT_FOR_MS = 5000;
const TICK_MS = 500;

/** The latest answer to a call that is repeated. */
export interface View<Data> {
  data?: Data;
  /** How long ago the data was asked for. */
  ageMs: number;
  /** Why the data cannot be taken as current. */
  trouble?: string;
}

interface Latest<Data> {
  question: string;
  askedAt: number;
  data?: Data;
  error?: CallError;
}

/**
 * Repeats a call while the page is visible. Data is judged by its age, so it goes stale without any error: when the
 * service hangs, or the tab or the computer has slept. Only `Date.now()` is sure to run on through sleep.
 * With `keepsData`, the answer to an earlier input stays until the next has come.
 */
export function useView<Name extends keyof Views>(
  name: Name,
  input: Input<Name>,
  { keepsData = false } = {},
): View<Output<Name>> {
  const { setSession, revision } = useShell();
  const question = JSON.stringify([name, input]);
  const [latest, setLatest] = useState<Latest<Output<Name>>>({ question, askedAt: Date.now() });
  useTicks();

  useEffect(() => {
    let state: 'waiting' | 'asking' | 'stopped' = 'waiting';
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function poll(): Promise<void> {
      if (state !== 'waiting' || document.hidden) return;
      clearTimeout(timer);
      state = 'asking';
      const askedAt = Date.now();
      const answer = await call(name, input).catch((error: CallError) => error);
      if (state !== 'asking') return;
      if (answer instanceof Error) {
        setLatest((before) => ({
          ...(before.question === question ? before : { question, askedAt }),
          error: answer,
        }));
      } else {
        const { data, ...session } = answer;
        setSession(session);
        setLatest({ question, askedAt, data });
      }
      state = 'waiting';
      timer = setTimeout(poll, Math.max(TICK_MS, POLL_MS - Math.abs(Date.now() - askedAt)));
    }
    void poll();
    document.addEventListener('visibilitychange', poll);
    return () => {
      state = 'stopped';
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', poll);
    };
  }, [question, revision]);

  if (latest.question !== question) {
    setLatest(keepsData ? { ...latest, question } : { question, askedAt: Date.now() });
    if (!keepsData) return { ageMs: 0 };
  }
  const ageMs = Math.abs(Date.now() - latest.askedAt);
  const silence = ageMs > CURRENT_FOR_MS ? 'Waiting for the service to answer.' : undefined;
  return { data: latest.data, ageMs, trouble: latest.error?.message ?? silence };
}

/** Draws the component again as time passes, and at once when its tab comes back. */
function useTicks(): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const tick = (): void => setTicks((ticks) => ticks + 1);
    const timer = setInterval(tick, TICK_MS);
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, []);
}
