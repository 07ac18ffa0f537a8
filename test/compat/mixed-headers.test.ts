// Limiters that write different drafts of the RateLimit fields, on one response.
import { rateLimit } from '@headgate/express';
import compat from '@headgate/express/compat';
import express from 'express';
import { rateLimit as original } from 'express-rate-limit';
import { parseDictionary, parseList } from 'structured-headers';
import supertest from 'supertest';

const main = (limit: number) => rateLimit({ limit, window: '10s' });
const clientOf = (...limiters: any[]) =>
  supertest(express().use(...limiters, (_: any, res: any) => res.end()));

/** The limit, what is left and the window, as a client of an early draft reads them. The fields must agree. */
function read(draft: unknown, { headers }: supertest.Response) {
  const [[quota, parameters], ...others] = parseList(headers['ratelimit-policy']);
  const fields = draft === 'draft-7' ? parseDictionary(headers.ratelimit) : undefined;
  const field = (name: string) => (fields ? fields.get(name)![0] : Number(headers[`ratelimit-${name}`]));
  if (!fields) expect(headers.ratelimit).toBeUndefined();
  expect([field('limit'), others]).toEqual([quota, []]);
  expect(field('reset')).toBeLessThanOrEqual(parameters.get('w') as number);
  return [quota, field('remaining'), parameters.get('w')];
}

describe.each([
  ['compat', compat],
  ['express-rate-limit', original],
])('with %s', (_, make: any) => {
  describe.each([true, 'draft-7'])('on standardHeaders %j', (standardHeaders) => {
    const early = (limit: number) => make({ limit, standardHeaders });

    test('a looser limiter behind it leaves its fields', async () => {
      expect(read(standardHeaders, await clientOf(early(5), main(9)).get('/'))).toEqual([5, 4, 60]);
    });

    test('a tighter one shows in that draft, also when it refuses', async () => {
      const client = clientOf(early(5), main(1), main(9));
      expect(read(standardHeaders, await client.get('/'))).toEqual([1, 0, 10]);
      expect(read(standardHeaders, await client.get('/').expect(429))).toEqual([1, 0, 10]);
    });
  });

  test('draft 8 shares its lists with the main API, in either order', async () => {
    const client = clientOf(main(9), make({ limit: 5, standardHeaders: 'draft-8' }), main(7));
    const { headers } = await client.get('/');
    const names = (field: string) => parseList(headers[field]).map(([name]) => name);
    expect(names('ratelimit')).toEqual(['default', '5-in-1min', 'default-2']);
    expect(names('ratelimit-policy')).toEqual(names('ratelimit'));
  });
});

test.each([true, 'draft-7'] as const)(
  'compat on %j replaces the fields of a limiter in front',
  async (draft) => {
    const client = clientOf(main(9), compat({ limit: 5, standardHeaders: draft }));
    expect(read(draft, await client.get('/'))).toEqual([5, 4, 60]);
  },
);
