import * as core from '@headgate/core';
import { runSample, sampleOf } from '../support/manual';

const sample = sampleOf('recipes.md', 'A token budget for an LLM');

/** The LLM recipe's `ask`, with `complete` as its provider, and a way to see what has been spent. */
function llmRecipe(complete: () => Promise<unknown>) {
  const { ask, budget } = runSample(`${sample}; exports.budget = budget;`, { complete });
  const spent = async () => {
    const { rules } = await budget.peek('u1');
    return ['requests', 'minute', 'day'].map((name) => rules[name].limit - rules[name].remaining);
  };
  return { ask, spent };
}

test.each([
  ['reports its usage', { tokens: 120 }, 120],
  ['reports no usage', {}, 4005],
])('LLM recipe: a provider that %s', async (_, usage, tokens) => {
  const { ask, spent } = llmRecipe(async () => ({ text: 'hi', ...usage }));
  expect([await ask('u1', 'hello'), await spent()]).toEqual(['hi', [1, tokens, tokens]]);
});

test('LLM recipe: a provider that fails costs a request and no tokens', async () => {
  const { ask, spent } = llmRecipe(() => Promise.reject(new Error('Overloaded')));
  await expect(ask('u1', 'hello')).rejects.toThrow('Overloaded');
  expect(await spent()).toEqual([1, 0, 0]);
});

test.each([
  ['missing', undefined, TypeError],
  ['an object', { length: -4000 }, TypeError],
  ['too long', 'x'.repeat(40_000), core.DeniedError],
])(
  'LLM recipe: a prompt that is %s costs nothing, and never reaches the provider',
  async (_, prompt, type) => {
    const complete = jest.fn();
    const { ask, spent } = llmRecipe(complete);
    await expect(ask('u1', prompt)).rejects.toThrow(type);
    expect([complete.mock.calls, await spent()]).toEqual([[], [0, 0, 0]]);
  },
);
