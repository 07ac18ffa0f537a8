import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const tests = ['test/**', '**/*.test.ts', 'jest.config.js'];

/** The core's folders, lowest first. A file imports only from its own folder and from those before it. */
const LAYERS = ['values', 'model', 'rules', 'stores', 'tables', 'limiter', 'http', 'operator'];

/** What only one folder of the core may import. */
const CONFINED = [
  { folder: 'stores/redis/transport', regex: '^(redis|ioredis|@redis/)' },
  {
    folder: 'http/node',
    alsoIn: 'http/hosts',
    regex: '^node:(http|http2|net|stream)$',
    allowImportNames: ['METHODS', 'isIPv4', 'isIPv6'],
  },
];

function importRules(folder) {
  const above = LAYERS.slice(LAYERS.indexOf(folder.split('/')[0]) + 1);
  const patterns = CONFINED.filter((confined) => ![confined.folder, confined.alsoIn].includes(folder)).map(
    ({ folder, alsoIn, ...pattern }) => ({
      ...pattern,
      message: `Only ${folder}/ ${alsoIn ? `and ${alsoIn}/ ` : ''}may import this.`,
    }),
  );
  if (above.length > 0) {
    const message = `Imports point down only: ${LAYERS.toReversed().join(', ')}.`;
    patterns.push({ regex: `^(\\.\\./)+(${above.join('|')})(/|$)`, message });
  }
  if (folder.startsWith('stores') || folder.startsWith('http')) {
    patterns.push({
      regex: '^(\\.\\./)+rules/',
      message: 'Use the rule contract in model/, not a particular rule.',
    });
  }
  return {
    files: [`packages/core/src/${folder}/**`],
    ignores: tests,
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  globalIgnores(['**/dist/', '**/coverage/', '**/*.generated.ts']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { rules: { eqeqeq: ['error', 'always', { null: 'ignore' }], 'prefer-const': 'error' } },
  {
    files: ['**/*.{ts,tsx,mts,cts}'],
    extends: [ts.configs.recommended],
    rules: {
      '@typescript-eslint/no-namespace': ['error', { allowDeclarations: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  [...LAYERS, ...CONFINED.flatMap(({ folder, alsoIn = [] }) => [folder, alsoIn].flat())].map(importRules),
  {
    // Tests pass bad input on purpose, and load several versions of one library.
    files: tests,
    rules: { '@typescript-eslint/no-explicit-any': 'off', '@typescript-eslint/no-require-imports': 'off' },
  },
);
