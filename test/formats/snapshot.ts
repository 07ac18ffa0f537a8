import { RESP_TYPES } from 'redis';

/** All but what processes publish, which depends on their timers. */
const STATE_KEYS = /^hg:1(?!t:(?!journal))/;

/** The type and contents of each key that matches, bytes as hex. Unlike DUMP, this form loads into any version of Redis. */
export async function takeSnapshot(client, pattern = STATE_KEYS) {
  const raw = client.withTypeMapping({ [RESP_TYPES.BLOB_STRING]: Buffer });
  const snapshot = {};
  for (const key of (await client.keys('hg:1*')).filter((key) => pattern.test(key)).sort()) {
    const type = await client.type(key);
    let value;
    if (type === 'string') {
      value = (await raw.get(key)).toString('hex');
    } else if (type === 'hash') {
      value = {};
      for (const field of (await client.hKeys(key)).sort())
        value[field] = (await raw.hGet(key, field)).toString('hex');
    } else {
      value = await client.zRangeWithScores(key, 0, -1);
    }
    snapshot[key] = { type, expires: (await client.pTTL(key)) > 0, value };
  }
  return snapshot;
}

export async function loadSnapshot(client, snapshot) {
  for (const [key, { type, value }] of Object.entries(snapshot)) {
    if (type === 'string') await client.set(key, Buffer.from(value, 'hex'));
    else if (type === 'zset') await client.zAdd(key, value);
    else
      for (const [field, hex] of Object.entries(value))
        await client.hSet(key, field, Buffer.from(hex, 'hex'));
  }
}
