import {
  type Change,
  type Excerpt,
  type Inspection,
  maskCredential,
  type Override,
  type OverridePreview,
  type PublishedLimiter,
  type PublishedProcess,
  readTypedValue,
  type RuleInspection,
  showValue,
  type TextAttributes,
} from '@headgate/core/operator';
import { ledgersOf } from '../ledgers';
import {
  ALWAYS_MASKED,
  maskAccount,
  maskAttributes,
  maskText,
  maskValues,
  type NamedValue,
  PACK_ID,
} from '../masking';
import {
  ANY_ATTRIBUTE,
  type ShownInspection,
  type ShownOverride,
  type ShownRule,
  type Target,
} from '../protocol';
import type { Handles } from './handles';

const mapValues = (
  attributes: TextAttributes,
  map: (name: string, value: string) => string,
): TextAttributes =>
  Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, map(name, value)]));

/** Masks the credentials in the answer to one call, and finds the real values behind the handles in its input. */
export class Masker {
  /** The credentials in the input, which an answer or a note might repeat. */
  readonly #received: NamedValue[] = [];

  constructor(
    private readonly handles: Handles,
    private readonly limiters: readonly PublishedLimiter[],
  ) {}

  /** The real attributes. */
  reveal({ subject, handles = {} }: Target): TextAttributes {
    return mapValues(subject, (name, shown) => {
      const isSealed = Object.hasOwn(handles, name);
      // The operator reads a bare id itself.
      const typed = name === ANY_ATTRIBUTE ? shown : readTypedValue(shown);
      const value = isSealed ? this.handles.open(name, handles[name]) : typed;
      const received: NamedValue = [isSealed ? ALWAYS_MASKED : name, value];
      if (maskCredential(...received) !== value) this.#received.push(received);
      return value;
    });
  }

  /** An error's message. */
  message(text: string): string {
    return maskText(maskValues(text, this.#received));
  }

  /** A note to store. Only now is it known that a word in it is the value of an attribute such as `token`. */
  note(text: string | undefined): string | undefined {
    return text && maskValues(text, this.#received);
  }

  target(real: TextAttributes): Target {
    // A middleware works some attributes out from others, so a credential can come back under another name.
    const subject = maskAttributes(real, (value) => showValue(maskValues(value, this.#received)));
    const hidden = Object.entries(real).filter(([name, value]) => subject[name] !== showValue(value));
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

  preview({ match, lifts, outrankedBy, network }: OverridePreview): OverridePreview {
    const masked = ({ items, total }: Excerpt<Override>): Excerpt<Override> => ({
      items: items.map((override) => this.override(override)),
      total,
    });
    return {
      match: this.target(match).subject,
      lifts: masked(lifts),
      outrankedBy: masked(outrankedBy),
      network,
    };
  }

  inspection(inspection: Omit<Inspection, 'related'>): ShownInspection {
    return {
      ...this.item(inspection),
      overrides: inspection.overrides.map((override) => this.override(override)),
      unless: { ...inspection.unless, items: inspection.unless.items.map((item) => this.item(item)) },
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
    const account = maskAccount(change.account, ledgersOf(this.limiters).get(change.ledger));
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
