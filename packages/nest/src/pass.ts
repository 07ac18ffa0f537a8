import { CLIENT_CLOSED_REQUEST, type RuntimeRequest } from '@headgate/core/http';
import { HttpException } from '@nestjs/common';
import type { Args } from './framework';
import type { Step } from './route-limits';

/** Gives the result of `proceed` if every limit lets the request go on. Otherwise it throws, as Nest expects. */
export async function pass<T>(
  steps: readonly Step[],
  requestOf: () => RuntimeRequest<Args>,
  proceed: () => T | Promise<T>,
  index = 0,
): Promise<T> {
  if (index === steps.length) return proceed();
  const { gate, handler } = steps[index];
  const next = (): Promise<T> => pass(steps, requestOf, proceed, index + 1);
  const request = requestOf();
  const result = await gate.handle(request, next, undefined, handler);
  if (result !== undefined) return result as T;
  if (request.hasHungUp()) throw new HttpException('The client hung up', CLIENT_CLOSED_REQUEST);
  // The refusal has ended a response that had begun. An exception filter would throw as it tried to answer again.
  return new Promise<never>(() => {});
}
