import { type AddressRange, ipv4Number, parseRange } from '../../values/address-range';

/** The values of all the ranges with one prefix length, by their prefix. */
interface Level<T> {
  readonly bits: number;
  /** The prefix's bits of an IPv4 address. */
  readonly mask: number;
  readonly byPrefix: Map<number | bigint, T[]>;
}

/** Values by address range. A look-up takes one step for each prefix length in use, however many ranges there are. */
export class RangeTable<T> {
  readonly #ranges = new Map<T, AddressRange>();
  #ipv4: Level<T>[] | undefined;
  /**
   * By the prefix length of the clients that have been looked up. An IPv6 client is a whole network, and matches the
   * ranges inside it too, so those are cut to its length.
   */
  readonly #ipv6 = new Map<number, Level<T>[]>();

  get isEmpty(): boolean {
    return this.#ranges.size === 0;
  }

  add(range: AddressRange, value: T): void {
    this.#ranges.set(value, range);
    if (range.width === 128) for (const [bits, levels] of this.#ipv6) insert(levels, range, bits, value);
    else if (this.#ipv4) insert(this.#ipv4, range, 32, value);
  }

  delete(value: T): void {
    this.#ranges.delete(value);
    this.#ipv4 = undefined;
    this.#ipv6.clear();
  }

  /** Folds `step` over the lists of values whose range has this client in it. Each list is in the order of adding. */
  fold<Sum>(client: string, step: (sum: Sum, values: readonly T[]) => Sum, start: Sum): Sum {
    const plain = ipv4Number(client);
    const range = plain < 0 ? parseRange(client) : undefined;
    if (plain < 0 && !range) return start;
    const first = range?.first ?? plain;
    let sum = start;
    for (const level of range?.width === 128
      ? this.#ipv6Levels(range.bits)
      : (this.#ipv4 ??= this.#levels(32, 32))) {
      const values = level.byPrefix.get(prefixOf(first, level));
      if (values) sum = step(sum, values);
    }
    return sum;
  }

  #ipv6Levels(clientBits: number): Level<T>[] {
    if (!this.#ipv6.has(clientBits)) this.#ipv6.set(clientBits, this.#levels(128, clientBits));
    return this.#ipv6.get(clientBits)!;
  }

  #levels(width: number, clientBits: number): Level<T>[] {
    const levels: Level<T>[] = [];
    for (const [value, range] of this.#ranges)
      if (range.width === width) insert(levels, range, clientBits, value);
    return levels;
  }
}

/** An IPv4 prefix is made a small integer, which a map looks up fastest. */
function prefixOf(address: number | bigint, { bits, mask }: Level<unknown>): number | bigint {
  return typeof address === 'number' ? address & mask : address >> BigInt(128 - bits);
}

function insert<T>(levels: Level<T>[], range: AddressRange, clientBits: number, value: T): void {
  const bits = Math.min(range.bits, clientBits);
  let level = levels.find((other) => other.bits === bits);
  if (!level) levels.push((level = { bits, mask: -(2 ** (32 - bits)) | 0, byPrefix: new Map() }));
  const prefix = prefixOf(range.first, level);
  if (!level.byPrefix.get(prefix)?.push(value)) level.byPrefix.set(prefix, [value]);
}
