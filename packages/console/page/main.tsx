import { render } from 'preact';
import { App } from './app';

// The second click of a double click would land on whatever the first one brought up, such as a dialog's button.
addEventListener(
  'click',
  (event) => {
    const control = (event.target as Element).closest('a, button');
    if (event.detail < 2 || !control || control.closest('.pager')) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Each screen has a box for look-ups: in the header, or else its own.
addEventListener('keydown', (event) => {
  if (event.key !== '/' || (event.target as Element).closest('input, select, dialog')) return;
  event.preventDefault();
  const box = document.querySelector<HTMLInputElement>('[role=search] input');
  box?.focus();
  box?.select();
});

document.body.replaceChildren();
render(<App />, document.body);
