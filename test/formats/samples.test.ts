// The samples in the docs of 0.2.0 must still do what those docs said. `npm run typecheck:docs` compiles them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { useRedis } from '../support/stores';
import { CORE_CHECKS } from './sample-checks/core';
import { EXPRESS_CHECKS } from './sample-checks/express';
import { FRAMEWORK_CHECKS } from './sample-checks/frameworks';
import { DECLARED } from './sample-checks/support';
import { runSample } from './run-sample';

const FIXTURE = join(__dirname, 'samples-0.2.0.md');
const SAMPLE = /^## (\S+)\s+```[jt]s\r?\n([^]*?)```/gm;
const samples = new Map(
  [...readFileSync(FIXTURE, 'utf8').matchAll(SAMPLE)].map(([, place, code]) => [place, code]),
);

const CHECKS = { ...CORE_CHECKS, ...EXPRESS_CHECKS, ...FRAMEWORK_CHECKS };
const ONLY_TYPES = 'docs/clients.md:63';

const redis = useRedis();

test.each([...samples.keys()].filter((place) => place !== ONLY_TYPES))('%s runs', async (place) => {
  await CHECKS[place](({ declared = {}, replace = {}, after = [] } = {}) => {
    let code = [...after, place].map((each) => samples.get(each)).join('\n');
    code = code.replaceAll(/redis:\/\/127\.0\.0\.1:63[79]9/g, redis.url());
    for (const [theirs, ours] of Object.entries(replace)) code = code.replace(theirs, `${ours}`);
    const process = { env: { REDIS_URL: redis.url(), JWT_SECRET: 'secret' } };
    return runSample(code, { ...DECLARED, process, ...declared });
  }, redis.url());
});
