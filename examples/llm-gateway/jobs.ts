// Prompts that are answered later, by a worker in another process.
import type { QuotaPacks } from '@headgate/core';
import { type Job, Queue, UnrecoverableError, Worker } from 'bullmq';
import { generate, MAX_ANSWER_TOKENS, tokenize } from './model';

const QUEUE = 'prompts';

export interface Prompt {
  account: string;
  /** Names the charge that was made when the job was accepted. */
  chargeId: string;
  prompt: string;
}

export type Jobs = Queue<Prompt, string>;

export function openJobs(url: string): Jobs {
  // A job whose cost could not be set is run again. That is safe, since setting a cost twice changes nothing.
  const defaultJobOptions = {
    attempts: 10,
    backoff: { type: 'exponential', delay: 1000 },
    removeOnComplete: { age: 86_400 },
    removeOnFail: { age: 86_400 },
  };
  return new Queue(QUEUE, { connection: { url }, defaultJobOptions });
}

/** Each job was charged the most that it can cost. The worker lowers that to what it did cost, or to nothing. */
export function startWorker(url: string, tokens: QuotaPacks): Worker<Prompt, string> {
  async function answer({ data: { account, chargeId, prompt } }: Job<Prompt>): Promise<string> {
    const words: string[] = [];
    try {
      for await (const token of generate(prompt, MAX_ANSWER_TOKENS)) words.push(token);
    } catch (error) {
      await tokens.adjust(account, chargeId, 0);
      throw new UnrecoverableError((error as Error).message);
    }
    await tokens.adjust(account, chargeId, tokenize(prompt).length + words.length);
    return words.join(' ');
  }
  return new Worker(QUEUE, answer, { connection: { url }, concurrency: 10 });
}
