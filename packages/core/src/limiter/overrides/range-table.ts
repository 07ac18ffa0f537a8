import { type AddressRange, ipv4Number, parseRange } from '../../values/address-range';

/** IPv4 ranges are grouped by the /16 that they lie in. Wider ones are in a group of their own. */
const GROUP_BITS = 16;
const WIDE = -1;

/** The values of all the ranges with one prefix length, by their prefix. */
interface Level<T> {
  readonly bits: number;
  /** The prefix's bits of an IPv4 address. */
  readonly mask: number;
  readonly byPrefix: Map<number | bigint, T[]>;
}

type Step<T, Sum> = (sum: Sum, values: readonly T[]) => Sum;

/** Values by address range. A look-up takes at most one step for each prefix length, however many ranges there are. */
export class RangeTable<T> {
  readonly #ranges = new Map<T, AddressRange>();
  #ipv4: Map<number, Level<T>[]> | undefined;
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
    else if (this.#ipv4) insert(groupFor(this.#ipv4, range), range, 32, value);
  }

  delete(value: T): void {
    this.#ranges.delete(value);
    this.#ipv4 = undefined;
    this.#ipv6.clear();
  }

  /** Folds `step` over the lists of values whose range has this client in it. Each list is in the order of adding. */
  fold<Sum>(client: string, step: Step<T, Sum>, start: Sum): Sum {
    const plain = ipv4Number(client);
    if (plain >= 0) return this.#foldIpv4(plain, step, start);
    const range = parseRange(client);
    if (!range) return start;
    if (range.width === 32) return this.#foldIpv4(range.first, step, start);
    return foldLevels(this.#ipv6Levels(range.bits), range.first, step, start);
  }

  #foldIpv4<Sum>(address: number, step: Step<T, Sum>, start: Sum): Sum {
    const groups = (this.#ipv4 ??= this.#ipv4Groups());
    const wide = groups.get(WIDE);
    const near = groups.get(address >>> GROUP_BITS);
    const sum = wide ? foldLevels(wide, address, step, start) : start;
    return near ? foldLevels(near, address, step, sum) : sum;
  }

  #ipv4Groups(): Map<number, Level<T>[]> {
    const groups = new Map<number, Level<T>[]>();
    for (const [value, range] of this.#ranges)
      if (range.width === 32) insert(groupFor(groups, range), range, 32, value);
    return groups;
  }

  #ipv6Levels(clientBits: number): Level<T>[] {
    let levels = this.#ipv6.get(clientBits);
    if (levels) return levels;
    this.#ipv6.set(clientBits, (levels = []));
    for (const [value, range] of this.#ranges)
      if (range.width === 128) insert(levels, range, clientBits, value);
    return levels;
  }
}

function groupFor<T>(groups: Map<number, Level<T>[]>, range: AddressRange & { width: 32 }): Level<T>[] {
  const key = range.bits < GROUP_BITS ? WIDE : range.first >>> GROUP_BITS;
  if (!groups.has(key)) groups.set(key, []);
  return groups.get(key)!;
}

function foldLevels<T, Sum>(
  levels: Level<T>[],
  address: number | bigint,
  step: Step<T, Sum>,
  start: Sum,
): Sum {
  let sum = start;
  for (const level of levels) {
    const values = level.byPrefix.get(prefixOf(address, level));
    if (values) sum = step(sum, values);
  }
  return sum;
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
