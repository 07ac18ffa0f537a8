import type { Config } from 'jest';

const config: Config = {
  testMatch: ['**/*.test.ts'],
  modulePathIgnorePatterns: ['/dist/'],
  transform: { '\\.ts$': ['ts-jest', { tsconfig: 'tsconfig.base.json' }] },
  moduleNameMapper: {
    '^@headgate/core/(http|otel)$': '<rootDir>/packages/core/src/$1',
    '^@headgate/(core|express|koa)$': '<rootDir>/packages/$1/src',
  },
  testTimeout: 30_000,
};

export default config;
