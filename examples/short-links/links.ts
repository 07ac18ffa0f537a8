import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';

export interface Link {
  code: string;
  url: string;
  owner: string;
}

/** The most recently used links of this process. Their targets are stored and never fetched. */
export class Links {
  readonly #byCode = new LRUCache<string, Link>({ max: 10_000 });

  add(owner: string, url: string): Link {
    const link = { code: randomBytes(6).toString('base64url'), url, owner };
    this.#byCode.set(link.code, link);
    return link;
  }

  find(code: string): Link | undefined {
    return this.#byCode.get(code);
  }

  ownedBy(owner: string): Link[] {
    return [...this.#byCode.values()].filter((link) => link.owner === owner);
  }
}
