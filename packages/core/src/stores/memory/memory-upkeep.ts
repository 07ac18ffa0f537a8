import type { Address, State } from '../../model/algorithm';
import { ownerOf } from '../../model/namespace';
import { type Place, stateIn, type Upkeep } from '../../model/upkeep';
import type { StateTable } from './state-table';

/** Shows the states in memory at the places where Redis would have them. */
export class MemoryUpkeep implements Upkeep {
  constructor(private readonly tables: readonly StateTable[]) {}

  /** It lists them in one go, since a state can move between the tables. */
  async *places(): AsyncGenerator<Place[]> {
    const states = this.tables.flatMap((table) => [...table.all()]);
    const places = states.map(([subjectKey, { address }]) => placeOf(subjectKey, address!));
    const owned = places.filter(({ namespace }) => ownerOf(namespace));
    yield [...new Map(owned.map((place) => [JSON.stringify(place), place])).values()];
  }

  async statesAt(place: Place): Promise<number[]> {
    return place.suffix ? [stateIn(place)] : this.#find(place).map(([, state]) => state.address!.id);
  }

  async remove(place: Place, ids?: readonly number[]): Promise<void> {
    for (const [table, { address }] of this.#find(place))
      if (place.suffix || (ids?.includes(address!.id) ?? true)) table.remove(place.subjectKey, address!);
  }

  #find({ namespace, subjectKey, suffix }: Place): [StateTable, State][] {
    const found: [StateTable, State][] = [];
    for (const table of this.tables)
      for (let state = table.first(subjectKey, namespace + suffix); state; state = state.next)
        found.push([table, state]);
    return found;
  }
}

/** The address of a state with a key of its own has that key's suffix in its namespace, and the id 0. */
function placeOf(subjectKey: string, { namespace, id }: Address): Place {
  const end = id === 0 && ownerOf(namespace) !== 'packs' ? namespace.lastIndexOf(':') : namespace.length;
  return { namespace: namespace.slice(0, end), subjectKey, suffix: namespace.slice(end) };
}
