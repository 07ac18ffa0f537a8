const { availableParallelism } = require('node:os');

const shared = {
  // Projects with one id share the cache of compiled files. They must also resolve modules alike.
  id: 'headgate',
  // Jest's sandbox looks a global up slowly on each use, which doubles the time of a test that computes.
  // A module that declares one of these names cannot load, and readable-stream declares Number, Promise and Symbol.
  sandboxInjectedGlobals: ['Array', 'Infinity', 'JSON', 'Map', 'Math', 'Object', 'Set'],
  modulePathIgnorePatterns: ['<rootDir>/(.*/)?dist/'],
  transform: { '\\.ts$': '<rootDir>/test/support/compile-for-jest.js' },
  moduleNameMapper: {
    '^@headgate/([^/]+)(.*)$': '<rootDir>/packages/$1/src$2',
  },
};

/** The files of the HTTP suite that apply to every framework. */
const HOST_TESTS = [
  '**/test/http/*.test.ts',
  '!**/(decorat*|express|fastify*|fetch|hono|koa|lambda|minified|missed-ends|nest|options|own-adapter|slow-calls|transparency*|types).test.ts',
];

/** The tests that spend most of their time starting programs. */
const PROGRAM_TESTS = ['**/test/(cli|manual|processes)/*.test.ts', '**/test/formats/samples.test.ts'];
/** Long seeded sequences, played against a naive model, in a simulated process or on apps without a limiter. */
const MODEL_TESTS = [
  '**/test/conformance/random/*.test.ts',
  '**/test/allotments/simulation.test.ts',
  '**/test/shedding/(control|slow-clients).test.ts',
  '**/test/http/transparency*.test.ts',
];

/** @type {import('jest').Config} */
module.exports = {
  projects: [
    {
      ...shared,
      displayName: 'main',
      testMatch: ['**/*.test.ts', ...[...PROGRAM_TESTS, ...MODEL_TESTS].map((pattern) => `!${pattern}`)],
      testPathIgnorePatterns: [
        '/node_modules/',
        '\\.browser\\.test\\.ts$',
        '<rootDir>/test/(packaging|faults)/',
      ],
    },
    { ...shared, displayName: 'programs', testMatch: PROGRAM_TESTS },
    { ...shared, displayName: 'models', testMatch: MODEL_TESTS },
    { ...shared, displayName: 'faults', testMatch: ['**/test/faults/*.test.ts'] },
    { ...shared, displayName: 'hosts', testMatch: HOST_TESTS, globals: { HTTP_SUITE: 'hosts' } },
    {
      ...shared,
      id: 'nest10',
      displayName: 'nest10',
      testMatch: [...HOST_TESTS, '**/test/http/nest.test.ts'],
      globals: { HTTP_SUITE: 'nest10' },
      moduleNameMapper: {
        ...shared.moduleNameMapper,
        '^@nestjs/(common|core|platform-[a-z]+)(.*)$': '<rootDir>/test/nest10/node_modules/@nestjs/$1$2',
      },
    },
    {
      ...shared,
      displayName: 'node24',
      testMatch: ['**/test/http/*.test.ts', '!**/(minified|nest|options|own-adapter|types).test.ts'],
      globals: { HTTP_SUITE: 'node24' },
    },
    { ...shared, displayName: 'browser', testMatch: ['**/*.browser.test.ts'] },
    {
      ...shared,
      displayName: 'packaging',
      testMatch: ['**/test/packaging/*.test.ts'],
      globalSetup: '<rootDir>/test/packaging/setup.ts',
    },
  ],
  // Many tests mostly wait, so there are more workers than cores. The cap leaves room for the servers they start.
  maxWorkers: Math.min(availableParallelism() + 1, 4),
  // A worker keeps some of each file that it has run, and would fill its heap before the last.
  workerIdleMemoryLimit: '1GB',
  testTimeout: 30_000,
  collectCoverageFrom: ['packages/*/src/**/*.ts', '!**/*.{generated,test,d}.ts'],
  coverageReporters: ['text-summary', 'html'],
};
