import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { waitInWords } from '../../src/words';
import type { View } from '../use-view';

interface HeadingProps {
  title: string;
  /** What the screen shows, if that is live. */
  view?: View<unknown>;
  children?: ComponentChildren;
}

/** A screen's title, whether its figures are current, and its controls. */
export function Heading({ title, view, children }: HeadingProps): VNode {
  useEffect(() => {
    document.title = `${view?.trouble ? 'Not live · ' : ''}${title} · Headgate`;
  }, [title, view?.trouble]);
  return (
    <div class="heading">
      <h1>{title}</h1>
      {view?.trouble ? (
        <span class="pulse bad">Not live</span>
      ) : (
        view?.data && <span class="pulse good">Live</span>
      )}
      <div class="controls">{children}</div>
    </div>
  );
}

/** Shows a view's data. What is not current is greyed out under a warning that stays in sight, and cannot be acted on. */
export function Live<Data>({
  view,
  children,
}: {
  view: View<Data>;
  children: (data: Data) => ComponentChildren;
}): VNode {
  const { data, ageMs, trouble } = view;
  return (
    <>
      {trouble && (
        <div class="trouble">
          {data && <strong>These figures are not current. They are {waitInWords(ageMs)} old.</strong>}
          <span role="alert">{trouble}</span>
        </div>
      )}
      {data ? (
        <fieldset class={trouble ? 'live stale' : 'live'} disabled={Boolean(trouble)} role="presentation">
          {children(data)}
        </fieldset>
      ) : (
        !trouble && <p class="empty loading">Loading…</p>
      )}
    </>
  );
}
