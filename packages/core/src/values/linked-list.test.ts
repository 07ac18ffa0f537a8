import { LinkedList, ListEntry } from './linked-list';

function listOf(...items: string[]) {
  const list = new LinkedList<string>();
  const entries = items.map((item) => new ListEntry(item));
  for (const entry of entries) list.add(entry);
  return { list, entries, items: () => [...list].map(({ item }) => item) };
}

test('adding or removing an entry a second time changes nothing', () => {
  const { list, entries, items } = listOf('a', 'b', 'c');
  const [a, b, c] = entries;
  list.add(a);
  b.remove();
  expect(items()).toEqual(['a', 'c']);
  a.remove();
  b.remove();
  expect([items(), list.isEmpty]).toEqual([['c'], false]);
  c.remove();
  expect([items(), list.isEmpty]).toEqual([[], true]);
});

test('a loop passes over the entries that are added or removed meanwhile', () => {
  const { list, entries, items } = listOf('a', 'b', 'c');
  const visited: string[] = [];
  for (const entry of list) {
    visited.push(entry.item);
    entry.remove();
    entries[1].remove();
    list.add(new ListEntry(entry.item.toUpperCase()));
  }
  expect(visited).toEqual(['a', 'c']);
  expect(items()).toEqual(['A', 'C']);
});
