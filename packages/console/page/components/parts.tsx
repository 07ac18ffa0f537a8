import type { ComponentChildren, VNode } from 'preact';
import type { Target } from '../../src/protocol';
import { agoInWords, attributeInWords, limiterIdInWords } from '../../src/words';
import { linkToLimiter, linkToLookup } from '../route';
import { useShell } from '../shell';

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

export const isEverybody = ({ subject }: Target): boolean => Object.keys(subject).length === 0;

/** A subject's attributes, as a link to its look-up unless `isPlain`. */
export function Subject({ target, isPlain }: { target: Target; isPlain?: boolean }): VNode {
  if (isEverybody(target)) return <strong>everybody</strong>;
  const parts = Object.entries(target.subject).map(([name, value], index) => (
    <span key={name}>
      {index > 0 && ', '}
      <span class="quiet">{attributeInWords(name)}</span> <bdi class="value">{value}</bdi>
    </span>
  ));
  if (isPlain) return <span>{parts}</span>;
  return (
    <a class="subject" href={linkToLookup(target)}>
      {parts}
    </a>
  );
}

export function LimiterLink({ id }: { id: string }): VNode {
  return <a href={linkToLimiter(id)}>{limiterIdInWords(id, useShell().session.limiters)}</a>;
}

/** A date and time in the browser's zone, which it names. */
export function timeInWords(at: number): string {
  const parts = {
    year: 'numeric',
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
  } as const;
  return new Date(at).toLocaleString('en-GB', { ...parts, timeZoneName: 'short' });
}

export function Ago({ at }: { at: number }): VNode {
  return <time title={timeInWords(at)}>{agoInWords(at, useShell().session.now)}</time>;
}

/** What somebody wrote about a change. */
export function Note({ text }: { text?: string }): VNode | null {
  return text ? (
    <p class="note">
      <bdi>{text}</bdi>
    </p>
  ) : null;
}

export function Meter({ used, limit }: { used: number; limit: number }): VNode {
  const share = limit > 0 ? Math.min(1, used / limit) : 1;
  const tone: Tone = share >= 1 ? 'bad' : share >= 0.8 ? 'warn' : 'good';
  return (
    <div class={`meter ${tone}`}>
      <div style={{ width: `${share * 100}%` }} />
    </div>
  );
}

interface CardProps {
  title: ComponentChildren;
  /** Stands at the other end of the title's line. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, aside, children }: CardProps): VNode {
  return (
    <section class="card">
      <div class="card-head">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** A line of a list, with what can be done to it at its end. */
export function Row({
  actions,
  children,
}: {
  actions?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <li class="row">
      <div class="row-text">{children}</div>
      <div class="row-actions">{actions}</div>
    </li>
  );
}
