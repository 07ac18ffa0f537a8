import { TTL_STEPS } from './constants';

/** A field's name, its expiry and its values, as it stands in a reply or a request. */
export type Field<Values extends unknown[] = unknown[]> = [name: string, expiresAt: number, ...Values];

const FIRST_SWEEP = 16;

/** What Redis keeps of an account in one of the keys beside its hash. Expired fields are swept out as new ones come in. */
export class ExpiringFields {
  readonly #fields = new Map<string, Field>();
  #sweepAt = FIRST_SWEEP;
  #keptUntil = 0;

  constructor(private readonly account: { keep(until: number): void }) {}

  /** The values of a field that has not expired. */
  get<Values extends unknown[]>(name: string, now: number): Values | undefined {
    return this.field(name, now)?.slice(2) as Values | undefined;
  }

  /** The whole field, if it has not expired. */
  field(name: string, now: number): Field | undefined {
    const field = this.#fields.get(name);
    return field && field[1] > now ? field : undefined;
  }

  set(field: Field, now: number): void {
    const [name, expiresAt] = field;
    this.#fields.set(name, field);
    if (this.#fields.size >= this.#sweepAt) {
      for (const [other, end] of this.#fields.values()) if (end <= now) this.#fields.delete(other);
      this.#sweepAt = Math.max(FIRST_SWEEP, 2 * this.#fields.size);
    }
    if (expiresAt <= this.#keptUntil) return;
    this.#keptUntil = expiresAt + Math.floor((expiresAt - now) / TTL_STEPS);
    this.account.keep(this.#keptUntil);
  }

  delete(name: string): void {
    this.#fields.delete(name);
  }

  /** Those that have not expired. */
  list(now: number): Field[] {
    return [...this.#fields.values()].filter(([, expiresAt]) => expiresAt > now);
  }
}
