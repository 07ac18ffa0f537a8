import { randomBytes } from 'node:crypto';
import type { AppliedRule } from '../../../model/applied-rule';
import type { LuaModule } from '../../../model/lua';
import { type Migration, type Place, stateIn, type Upkeep } from '../../../model/upkeep';
import { MAX_COUNT } from '../../../values/count';
import moving from './moving.generated';
import removal from './removal.generated';

/** What upkeep needs of its backend. */
export interface KeyAccess {
  /** The names of the store's keys without its prefix, some at a time. */
  scan(): AsyncIterable<readonly string[]>;
  /** Runs one of a module's commands, which must be safe to repeat, on keys of one subject. */
  run<Result>(lua: LuaModule, places: readonly Place[], name: string, ...args: unknown[]): Promise<Result>;
}

const KEY = /^([^{]+)\{([^}]+)\}(.*)$/s;
const TOKEN_BYTES = 8;

export class RedisUpkeep implements Upkeep, Migration {
  readonly migration: Migration = this;

  constructor(private readonly keys: KeyAccess) {}

  async *places(): AsyncGenerator<Place[]> {
    for await (const names of this.keys.scan()) {
      yield names.flatMap((name) => {
        const [, namespace, subjectKey, suffix] = KEY.exec(name) ?? [];
        return namespace ? { namespace, subjectKey, suffix } : [];
      });
    }
  }

  async statesAt(place: Place): Promise<number[]> {
    return place.suffix ? [stateIn(place)] : this.keys.run(removal, [place], 'listStates');
  }

  async remove(place: Place, ids?: readonly number[]): Promise<void> {
    if (ids && !place.suffix) await this.keys.run(removal, [place], 'removeStates', ids);
    else await this.keys.run(removal, [place], 'removeKey');
  }

  async removeName(account: Place): Promise<boolean> {
    return (await this.keys.run(removal, [account], 'removeField', 'name')) === 1;
  }

  /** moving.lua describes the steps. */
  async move(from: Place, id: number, to: string, applied: AppliedRule | undefined): Promise<boolean> {
    const own = `:${id.toString(36)}`;
    const placesOf = (subjectKey: string, last: string): Place[] =>
      ['', own, own + last].map((suffix) => ({ namespace: from.namespace, subjectKey, suffix }));
    const source = placesOf(from.subjectKey, ':moving');
    const meter = applied?.algorithm.lua;
    const lua = meter
      ? { ...moving, name: `moving-${meter.name}`, requires: [...moving.requires, meter] }
      : moving;
    const rule = meter ? { ...applied.settings, limit: MAX_COUNT, id, algorithm: meter.name } : false;

    const ownToken = randomBytes(TOKEN_BYTES).toString('hex');
    const parcel = await this.keys.run<string | 0>(lua, source, 'detach', id, rule, ownToken);
    if (parcel === 0) return false;
    const [token, hex] = [parcel.slice(0, ownToken.length), parcel.slice(ownToken.length)];
    const isMerged =
      (await this.keys.run(lua, placesOf(to, `:moved:${token}`), 'merge', id, rule, hex)) === 1;
    await this.keys.run(lua, source, 'discard', token);
    // That was the parcel of an interrupted move, and more may have been counted since.
    return (token !== ownToken && (await this.move(from, id, to, applied))) || isMerged;
  }
}
