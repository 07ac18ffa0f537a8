// A token budget for calls whose cost is known only afterwards: reserve the most that a call
// can use, then `adjust` to what it did use.
import { createLimiter, slidingWindow } from '@headgate/core';

const MAX_OUTPUT_TOKENS = 4000;

const budget = createLimiter({
  by: 'user',
  rules: {
    requests: slidingWindow({ limit: 60, window: '1m' }),
    tokens: slidingWindow({ limit: 10_000, window: '1h' }),
  },
});

/** Stands for a model's API, which reports its usage with the answer. */
async function complete(promptTokens: number): Promise<{ totalTokens: number }> {
  if (promptTokens > 3000) throw new Error('the prompt is too long');
  return { totalTokens: promptTokens + 500 };
}

async function ask(user: string, promptTokens: number): Promise<string> {
  const reserved = promptTokens + MAX_OUTPUT_TOKENS;
  const decision = await budget.consume(user, { cost: { tokens: reserved } });
  if (!decision.allowed) {
    return `refused ${reserved}, retry in ${Math.ceil(decision.retryAfterMs / 60_000)} min`;
  }
  try {
    const { totalTokens } = await complete(promptTokens);
    await decision.adjust({ tokens: totalTokens });
    return `reserved ${reserved}, used ${totalTokens}`;
  } catch (error) {
    // The tokens go back. The request still counts, since the record does not name that rule.
    await decision.adjust({ tokens: 0 });
    return `reserved ${reserved}, refunded: ${(error as Error).message}`;
  }
}

async function main(): Promise<void> {
  for (const promptTokens of [1000, 3500, 2000, 1500, 1000]) {
    const result = await ask('user-1', promptTokens);
    const { rules } = await budget.peek('user-1');
    console.log(`${result} (left: ${rules.tokens.remaining} tokens, ${rules.requests.remaining} requests)`);
  }
}

void main();
