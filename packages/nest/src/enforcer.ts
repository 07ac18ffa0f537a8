import { beforeErrorResponse, CLIENT_CLOSED_REQUEST } from '@headgate/core/http';
import {
  type CallHandler,
  type CanActivate,
  type ExecutionContext,
  HttpException,
  type NestInterceptor,
} from '@nestjs/common';
import { type Observable, tap } from 'rxjs';
import { type Args, nest, requestOf } from './framework';
import type { RouteLimits, Step } from './route-limits';

/** The app's first guard and its first interceptor, so it meets each request before all guards and after them. */
export class Enforcer implements CanActivate, NestInterceptor {
  constructor(private readonly routes: RouteLimits) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    if (context.getType() !== 'http') return true;
    const { beforeGuards } = this.routes.planOf(context.getClass(), context.getHandler());
    return pass(beforeGuards, context.getArgs<Args>(), () => true);
  }

  intercept(
    context: ExecutionContext,
    next: CallHandler,
  ): Observable<unknown> | Promise<Observable<unknown>> {
    if (context.getType() !== 'http') return next.handle();
    const { afterGuards } = this.routes.planOf(context.getClass(), context.getHandler());
    const args = context.getArgs<Args>();
    const error = (thrown: unknown): void => beforeErrorResponse(nest.locals(args), thrown);
    return pass(afterGuards, args, () => next.handle().pipe(tap({ error })));
  }
}

/** Gives the result of `proceed` if every limit lets the request go on. Otherwise it throws, as Nest expects. */
async function pass<T>(steps: readonly Step[], args: Args, proceed: () => T, index = 0): Promise<T> {
  if (index === steps.length) return proceed();
  const { gate, handler } = steps[index];
  const next = (): Promise<T> => pass(steps, args, proceed, index + 1);
  const result = await gate.handle(requestOf(args[0], args[1]), next, undefined, handler);
  if (result === undefined) throw new HttpException('The client hung up', CLIENT_CLOSED_REQUEST);
  return result as T;
}
