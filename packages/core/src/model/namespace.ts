import { invalid } from '../errors';
import { keyText } from '../values/key-text';
import type { StoreHandle } from './store';

/** A namespace starts with the version of its stored format, and a letter for its kind of owner. */
const NAMESPACE_MARKS = { limiter: '1', shadow: '1s', packs: '1p' };
type Owner = keyof typeof NAMESPACE_MARKS;
let namelessOwners = 0;

/** A namespace that no other owner in this process has. It must not reach a shared store. */
export function privateNamespace(): string {
  return `*${++namelessOwners}`;
}

/** The part of a key that names its owner. Owners with equal names share it, and one without a name has its own. */
export function namespaceOf(owner: Owner, name: unknown, store: StoreHandle): string {
  if (name === undefined && !store.shared) return privateNamespace();
  if (typeof name !== 'string' || name === '') {
    const fix = "Give a name such as 'api'. With Redis one is required: equal names share their state.";
    throw invalid('name', name, fix);
  }
  return `${NAMESPACE_MARKS[owner]}:${keyText(name)}`;
}

/** The kind of owner that a namespace names. Undefined for a table's, a nameless owner's, and any other text. */
export function ownerOf(namespace: string): Owner | undefined {
  const owners = Object.keys(NAMESPACE_MARKS) as Owner[];
  return owners.find((owner) => namespace.startsWith(`${NAMESPACE_MARKS[owner]}:`));
}
