import { setTimeout as sleep } from 'node:timers/promises';

export const MAX_ANSWER_TOKENS = 200;
const MS_PER_TOKEN = 2;

/** Here a token is a word. */
export function tokenize(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** Stands for a model. It says the prompt five times over, and breaks down when it comes to the word "crash". */
export async function* generate(
  prompt: string,
  maxTokens: number,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  const words = tokenize(prompt);
  for (let index = 0; index < Math.min(maxTokens, 5 * words.length); index++) {
    await sleep(MS_PER_TOKEN, undefined, { signal });
    const word = words[index % words.length];
    if (word === 'crash') throw new Error('The model is overloaded');
    yield word;
  }
}
