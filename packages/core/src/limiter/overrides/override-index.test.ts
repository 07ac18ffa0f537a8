import fc from 'fast-check';
import { parse, parseCIDR } from 'ipaddr.js';
import { seedOf } from '../../../../../test/support/seeds';
import { OverrideIndex } from './override-index';
import { parseOverride } from './parse';

const part = fc.constantFrom(0, 1, 127, 128, 255);
const ipv4 = fc.tuple(part, part, part, part).map((parts) => parts.join('.'));
const ipv6 = fc.tuple(part, part, part).map(([a, b, c]) => `2a00:${a}:0:${b}::${c}`);
const range = fc.oneof(
  fc.tuple(ipv4, fc.integer({ min: 0, max: 32 })),
  fc.tuple(ipv6, fc.integer({ min: 16, max: 128 })),
);
const value = fc.constantFrom('a', 'b');
const match = fc.record(
  { user: value, plan: value, ip: range.map((pair) => pair.join('/')) },
  { requiredKeys: [] },
);
const subject = fc.record({ user: value, plan: value, ip: fc.oneof(ipv4, ipv6) }, { requiredKeys: [] });
const step = fc.oneof(
  fc.record({ add: match }),
  fc.record({ remove: fc.nat() }),
  fc.record({ find: subject }),
);

/** The contract, read word for word over a plain list whose newest entry is first. */
function expected(overrides: any[], attributes: any) {
  const fits = ([name, wanted]: any) => {
    if (name !== 'ip' || !attributes.ip) return attributes[name] === wanted;
    const [address, cidr] = [parse(attributes.ip), parseCIDR(wanted)];
    return address.kind() === cidr[0].kind() && address.match(cidr);
  };
  const size = ({ typed }: any) => Object.keys(typed).length;
  const open = ({ typed: { ip } }: any) => (ip ? (ip.includes(':') ? 128 : 32) - parseCIDR(ip)[1] : 0);
  const matching = overrides.filter(({ typed }) => Object.entries(typed).every(fits));
  return matching.sort((a, b) => size(b) - size(a) || open(a) - open(b));
}

test('the index finds what a plain search finds, while overrides come and go', () => {
  fc.assert(
    fc.property(fc.array(step, { minLength: 40, maxLength: 80 }), (steps: any[]) => {
      const index = new OverrideIndex(() => true);
      const overrides: any[] = [];
      steps.forEach(({ add, remove, find }, number) => {
        if (add) {
          overrides.unshift({
            ...parseOverride(add, { block: true }, [], undefined).content,
            typed: add,
            id: `${number}`,
          });
          index.add(overrides[0], number);
        } else if (find) {
          expect(index.find(find, 'key').map(({ override }) => override)).toEqual(expected(overrides, find));
          expect(index.findAll(find, [])).toEqual(expected(overrides, find));
        } else if (overrides.length > 0) {
          index.delete(overrides.splice(remove % overrides.length, 1)[0]);
        }
      });
      expect(index.attributes.toSorted()).toEqual(
        [...new Set(overrides.flatMap(({ typed }) => Object.keys(typed)))].sort(),
      );
    }),
    { seed: seedOf(13), numRuns: 150 },
  );
});
