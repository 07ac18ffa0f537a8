import { byId } from './dom.mjs';

const select = byId<HTMLSelectElement>('account');

// The choice lives in the page's address, so that it survives a reload and the back button.
const remembered = new URLSearchParams(location.search).get('account');
for (const option of select.options) option.selected = option.value === remembered;
onAccountChange(() => history.replaceState(null, '', `?account=${select.value}`));

export function chosenAccount(): string {
  return select.value;
}

export function onAccountChange(listener: () => void): void {
  select.addEventListener('change', listener);
}
