import {
  type Change,
  type Inspection,
  maskCredential,
  type Override,
  type PublishedLimiter,
  type PublishedProcess,
  type RuleInspection,
  type TextAttributes,
} from '@headgate/core/operator';
import {
  ANY_ATTRIBUTE,
  type ShownInspection,
  type ShownOverride,
  type ShownRule,
  type Target,
} from '../protocol';
import type { Handles } from './handles';

/** The name under which a pack's id is masked. */
export const PACK_ID = 'pack';
/** An attribute whose every value is masked. */
const ALWAYS_MASKED = 'secret';
/** A run of the characters that tokens are made of, with any scheme before it and no full stop after. */
const WORD = /(?:Bearer |Basic (?=\S*[\d=]))?[\w+/=~-]+(?:\.[\w+/=~-]+)*/g;
/** An error quotes no more than the start of a long value. */
const QUOTED_LENGTH = 60;
/** A shorter value would be found inside ordinary words. */
const SHORTEST_SOUGHT = 8;

const mapValues = (
  attributes: TextAttributes,
  map: (name: string, value: string) => string,
): TextAttributes =>
  Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, map(name, value)]));

/** Free text, such as a note, with each word that looks like a credential masked. */
export const maskText = (text: string): string =>
  text.replace(WORD, (word) => maskCredential(ANY_ATTRIBUTE, word));

export const maskAttributes = (attributes: TextAttributes): TextAttributes =>
  mapValues(attributes, maskCredential);

/** Masks the credentials in the answer to one call, and finds the real values behind the handles in its input. */
export class Masker {
  /** The masks of the credentials in the input, which an answer or a note might repeat. */
  readonly #received = new Map<string, string>();

  constructor(
    private readonly handles: Handles,
    private readonly limiters: readonly PublishedLimiter[],
  ) {}

  /** The real attributes. */
  reveal({ subject, handles = {} }: Target): TextAttributes {
    return mapValues(subject, (name, shown) => {
      const isSealed = Object.hasOwn(handles, name);
      const value = isSealed ? this.handles.open(name, handles[name]) : shown;
      const masked = maskCredential(isSealed ? ALWAYS_MASKED : name, value);
      if (masked !== value && value.length >= SHORTEST_SOUGHT) this.#received.set(value, masked);
      return value;
    });
  }

  /** An error's message. */
  message(text: string): string {
    return maskText(this.#withoutReceived(text));
  }

  /** A note to store. Only now is it known that a word in it is the value of an attribute such as `token`. */
  note(text: string | undefined): string | undefined {
    return text && this.#withoutReceived(text);
  }

  #withoutReceived(text: string): string {
    for (const [value, masked] of this.#received) {
      text = text.replaceAll(value, () => masked).replaceAll(value.slice(0, QUOTED_LENGTH), () => masked);
    }
    return text;
  }

  target(real: TextAttributes): Target {
    // A middleware works some attributes out from others, so a credential can come back under another name.
    const subject = mapValues(maskAttributes(real), (_name, value) => this.#withoutReceived(value));
    const hidden = Object.entries(real).filter(([name, value]) => subject[name] !== value);
    if (hidden.length === 0) return { subject };
    return {
      subject,
      handles: mapValues(Object.fromEntries(hidden), (...entry) => this.handles.seal(...entry)),
    };
  }

  /** Anything that has a subject, such as a circuit. */
  item<Item extends { subject: TextAttributes }>(item: Item): Item & Target {
    return { ...item, ...this.target(item.subject) };
  }

  override<O extends Override>(override: O): ShownOverride<O> {
    const { subject: match, handles } = this.target(override.match);
    return { ...maskRemarks(override), match, handles };
  }

  inspection(inspection: Inspection): ShownInspection {
    return {
      ...this.item(inspection),
      overrides: inspection.overrides.map((override) => this.override(override)),
      rules: inspection.rules.map((rule) => this.#rule(rule)),
    };
  }

  process(report: PublishedProcess): PublishedProcess {
    const { outage } = report;
    return outage ? { ...report, outage: { ...outage, cause: maskText(outage.cause) } } : report;
  }

  change(real: Change): Change {
    const change = maskRemarks(real);
    if ('override' in change) return { ...change, override: this.override(change.override) };
    if ('subject' in change) return this.item(change);
    if (!('account' in change)) return change;
    // The history does not say which attribute an account is. If no limiter does either, it might be a key.
    const rule = this.limiters.flatMap(({ rules }) => rules).find(({ ledger }) => ledger === change.ledger);
    const account = maskCredential(rule?.by[0] ?? ALWAYS_MASKED, change.account);
    return { ...change, account, id: maskCredential(PACK_ID, change.id) };
  }

  #rule(rule: RuleInspection): ShownRule {
    if (!rule.balance) return this.item(rule);
    const packs = rule.balance.packs.map((pack) => {
      const { subject, handles } = this.target({ [PACK_ID]: pack.id });
      return { ...pack, id: subject[PACK_ID], handle: handles?.[PACK_ID] };
    });
    return { ...this.item(rule), balance: { ...rule.balance, packs } };
  }
}

function maskRemarks<Item extends { author: string; note?: string }>(item: Item): Item {
  return { ...item, author: maskText(item.author), note: item.note && maskText(item.note) };
}
