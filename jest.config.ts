import type { Config } from 'jest';

// CommonJS, because newer versions of Node load this file as it is, and would warn of ESM syntax.
const { availableParallelism } = require('node:os');

const shared = {
  modulePathIgnorePatterns: ['<rootDir>/(.*/)?dist/'],
  transform: { '\\.ts$': ['ts-jest', { tsconfig: '<rootDir>/tsconfig.base.json' }] },
  moduleNameMapper: {
    '^@headgate/express/compat$': '<rootDir>/packages/express/src/compat',
    '^@headgate/core/(http|operator|otel)$': '<rootDir>/packages/core/src/$1',
    '^@headgate/(console|core|express|koa)$': '<rootDir>/packages/$1/src',
  },
} satisfies Config;

const config: Config = {
  projects: [
    {
      ...shared,
      displayName: 'main',
      testMatch: ['**/*.test.ts'],
      testPathIgnorePatterns: [
        '/node_modules/',
        '\\.browser\\.test\\.ts$',
        '<rootDir>/test/(packaging|faults)/',
      ],
    },
    { ...shared, displayName: 'faults', testMatch: ['**/test/faults/*.test.ts'] },
    { ...shared, displayName: 'browser', testMatch: ['**/*.browser.test.ts'] },
    { ...shared, displayName: 'packaging', testMatch: ['**/test/packaging/*.test.ts'] },
  ],
  // Jest would leave a core idle, but many tests mostly wait. The cap leaves room for the servers they start.
  maxWorkers: Math.min(availableParallelism(), 4),
  testTimeout: 30_000,
};

module.exports = config;
