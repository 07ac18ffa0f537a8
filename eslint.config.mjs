import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const tests = ['test/**', '**/*.test.ts', 'jest.config.ts'];

export default defineConfig(
  globalIgnores(['**/dist/', '**/coverage/', '**/*.generated.ts']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { rules: { eqeqeq: ['error', 'always', { null: 'ignore' }], 'prefer-const': 'error' } },
  {
    files: ['**/*.{ts,mts,cts}'],
    extends: [ts.configs.recommended],
    rules: {
      '@typescript-eslint/no-namespace': ['error', { allowDeclarations: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.ts'],
    ignores: tests,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    // Tests pass bad input on purpose, and load several versions of one library.
    files: tests,
    rules: { '@typescript-eslint/no-explicit-any': 'off', '@typescript-eslint/no-require-imports': 'off' },
  },
);
