import { onAccountChange } from './account.mjs';
import { failureLine } from './answers.mjs';
import { byId, sleep } from './dom.mjs';

/** A second press this soon belongs to the first, however quickly that was answered. */
const DOUBLE_PRESS_MS = 500;

/** Runs `act` once for each press of a button, and shows what it resolves to in the `output` of the button's card. */
export function onPress(id: string, act: (button: HTMLButtonElement) => Promise<(Node | string)[]>): void {
  const button = byId<HTMLButtonElement>(id);
  const output = button.closest('section')!.querySelector('output')!;
  onAccountChange(() => output.replaceChildren());

  async function answer(): Promise<void> {
    output.replaceChildren('Waiting for the answer…');
    output.replaceChildren(...(await act(button).catch((error: Error) => [failureLine(error.message)])));
  }

  // A key that is held down would press again and again.
  (button.form ?? button).addEventListener('keydown', (event) => {
    if (event instanceof KeyboardEvent && event.repeat && event.key === 'Enter') event.preventDefault();
  });

  // Enter in a form's field clicks its button too.
  button.addEventListener('click', async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    // `disabled` would take the keyboard's focus away.
    button.ariaDisabled = 'true';
    await Promise.all([answer(), sleep(DOUBLE_PRESS_MS)]);
    button.ariaDisabled = null;
    if (isInView(button)) output.scrollIntoView({ block: 'nearest' });
  });
}

function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
