/** How many items a sketch keeps for certain. It holds up to twice as many. */
const KEPT = 500;

export interface Counted<Item> {
  item: Item;
  /** Never more than the true count. It is exact if the item has not been dropped since it first came. */
  count: number;
  /** The part of `count` that has not been taken by `takeNews`. */
  news: number;
}

/** Counts the most frequent of any number of items in bounded memory. An item with 1% of the weight stays in it. */
export class Sketch<Item> {
  #counted = new Map<string, Counted<Item>>();

  get hasNews(): boolean {
    return [...this.#counted.values()].some(({ news }) => news > 0);
  }

  get(key: string): Counted<Item> | undefined {
    return this.#counted.get(key);
  }

  /** Starts an item that `get` does not find, with a count of 0. */
  start(key: string, item: Item): Counted<Item> {
    if (this.#counted.size >= 2 * KEPT) this.#dropLightest();
    const counted = { item, count: 0, news: 0 };
    this.#counted.set(key, counted);
    return counted;
  }

  /** The heaviest items that have been counted since they were last taken, and by how much. */
  takeNews(most: number): { item: Item; news: number }[] {
    const changed = [...this.#counted.values()].filter(({ news }) => news > 0);
    const heaviest = changed.sort((a, b) => b.count - a.count).slice(0, most);
    const taken = heaviest.map(({ item, news }) => ({ item, news }));
    for (const counted of heaviest) counted.news = 0;
    return taken;
  }

  /** Keeps those above the median count. Items that came once are most of a flood, and then nearly all go. */
  #dropLightest(): void {
    const counts = Float64Array.from(this.#counted.values(), ({ count }) => count).sort();
    const kept = new Map<string, Counted<Item>>();
    for (const [key, counted] of this.#counted) if (counted.count > counts[KEPT - 1]) kept.set(key, counted);
    this.#counted = kept;
  }
}
