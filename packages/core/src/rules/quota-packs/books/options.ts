// The options that turn books on, and what a call tells them.
import { randomBytes } from 'node:crypto';
import { DAY_MS } from '../../../constants';
import { ConfigError, invalid, show } from '../../../errors';
import type { BilledCall } from '../../../model/rule';
import { checkIdentifier } from '../../../model/subject';
import { parseBetween } from '../../../values/count';
import { parseDuration } from '../../../values/duration';
import { parseId } from '../grant';
import type { BookKey, PackSettings } from '../ledger/ledger';
import type { Tag } from './charges';
import type { BookOptions } from './types';

const MAX_LABELS = 8;
const MAX_HISTORY = 10_000;
const MAX_KEEP_IDS_MS = 35 * DAY_MS;

const PROCESS_ID = randomBytes(6).toString('base64url');
const owners = new WeakMap<object, string>();
let ownersMade = 0;

export function parseBookOptions(options: BookOptions): Pick<PackSettings, 'labels' | 'history' | 'keepIds'> {
  const { labels, history } = options;
  const keepIds = parseDuration('keepIds', options.keepIds ?? DAY_MS);
  if (keepIds > MAX_KEEP_IDS_MS) throw invalid('keepIds', options.keepIds, 'Use at most 35 days.');
  return {
    labels: labels === undefined ? undefined : parseLabels(labels),
    history:
      history === undefined
        ? undefined
        : parseBetween('history', history, 1, MAX_HISTORY, 'It counts entries.'),
    keepIds,
  };
}

function parseLabels(labels: unknown): string[] {
  if (!Array.isArray(labels) || labels.length > MAX_LABELS)
    throw invalid('labels', labels, `Use a list of up to ${MAX_LABELS} attributes, such as ['route'].`);
  return [...new Set(Array.from(labels, parseLabel))];
}

export function parseLabel(name: unknown): string {
  if (typeof name === 'string' && /^[^=\p{Surrogate}]{1,64}$/u.test(name)) return name;
  throw invalid('label', name, "Use the name of an attribute, of up to 64 characters and without '='.");
}

/** The keys beside an account's hash that an operation under these settings may need. */
export function bookKeysOf({ labels, history, opensAllBooks }: PackSettings): BookKey[] {
  if (opensAllBooks || labels?.length) return ['ids', 'books', 'labels'];
  return labels || history ? ['ids', 'books'] : ['ids'];
}

/** Undefined if the books need nothing from the call. */
export function tagOf(labels: PackSettings['labels'], call: BilledCall): Tag | undefined {
  const { chargeId, work } = call;
  const hasId = chargeId !== undefined && chargeId !== null;
  if (!hasId && !labels) return undefined;
  const values = labels?.map((name) => `${name}=${valueOf(name, call)}`) ?? [];
  return hasId ? [parseId('chargeId', chargeId), ownerOf(work), values] : ['', '', values];
}

function ownerOf(work: object | undefined): string {
  const owner = (work && owners.get(work)) ?? PROCESS_ID + (++ownersMade).toString(36);
  if (work) owners.set(work, owner);
  return owner;
}

/** It is empty if the call has none. */
function valueOf(name: string, { attributes, secrets }: BilledCall): string {
  const value = attributes[name];
  if (value === undefined && !(name in attributes)) {
    const fix = 'Give it with every call, as null where it has no value, or take it out of "labels".';
    throw new ConfigError(`The label ${show(name)} is no attribute of this call. ${fix}`);
  }
  if (value === undefined || value === null || value === '') return '';
  const text = `${typeof value === 'boolean' ? value : checkIdentifier(`label ${show(name)}`, value)}`;
  // Redis cannot read half a surrogate pair in JSON.
  return secrets.publish(name, text).replace(/\p{Surrogate}/gu, '\uFFFD');
}
