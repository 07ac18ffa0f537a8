import { chosenAccount, onAccountChange } from './account.mjs';
import { failureLine } from './answers.mjs';
import { byId, sleep } from './dom.mjs';

/** A second press this soon belongs to the first, however quickly that was answered. */
const DOUBLE_PRESS_MS = 500;
/** How long an answer may pass for the present state of things. */
const CURRENT_FOR_MS = 5000;

interface Press {
  account: string;
  answeredAt?: Date;
}

/** The latest press in each card. Its buttons share one `output`. */
const latestPress = new Map<HTMLOutputElement, Press>();

/** Marks an answer with when it came and whose it was, once it is old or another account is chosen. */
function markIfPast(output: HTMLOutputElement): void {
  const { account, answeredAt } = latestPress.get(output)!;
  const isPast =
    answeredAt && (account !== chosenAccount() || Date.now() - Number(answeredAt) >= CURRENT_FOR_MS);
  if (isPast) output.dataset.past = `That was at ${answeredAt.toLocaleTimeString()}, as ${account}.`;
  else delete output.dataset.past;
}

const markPastAnswers = (): void => latestPress.forEach((_press, output) => markIfPast(output));
onAccountChange(markPastAnswers);
setInterval(markPastAnswers, 1000);

/** Runs `act` once for each press of a button, and shows what it resolves to in the `output` of the button's card. */
export function onPress(id: string, act: (button: HTMLButtonElement) => Promise<(Node | string)[]>): void {
  const button = byId<HTMLButtonElement>(id);
  const output = button.closest('section')!.querySelector('output')!;

  function show(lines: (Node | string)[], press: Press): void {
    latestPress.set(output, press);
    output.replaceChildren(...lines);
    markIfPast(output);
  }

  async function answer(): Promise<void> {
    const press = { account: chosenAccount() };
    show(['Waiting for the answer…'], press);
    const lines = await act(button).catch((error: Error) => [failureLine(error.message)]);
    if (latestPress.get(output) === press) show(lines, { ...press, answeredAt: new Date() });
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
