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
import type { Limit } from './limit';
import type { RouteLimits } from './route-limits';

const ADMITTED = Symbol('admitted');

/** The app's first guard and its first interceptor, so it meets each request before all guards and after them. */
export class Enforcer implements CanActivate, NestInterceptor {
  constructor(private readonly routes: RouteLimits) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    if (context.getType() === 'http') await this.enforce(context, true);
    return true;
  }

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    if (context.getType() !== 'http') return next.handle();
    await this.enforce(context, false);
    const error = (thrown: unknown): void =>
      beforeErrorResponse(nest.locals(context.getArgs<Args>()), thrown);
    return next.handle().pipe(tap({ error }));
  }

  /** A route's decorators stand or fall together. A global limit counts what they refuse, as middleware would. */
  private async enforce(context: ExecutionContext, beforeGuards: boolean): Promise<void> {
    const plan = this.routes.planOf(context.getClass(), context.getHandler());
    for (const limit of plan.global) if (limit.beforeGuards === beforeGuards) await admit(limit, context);
    for (const limit of plan.decorators)
      if (limit.beforeGuards === beforeGuards) await admit(limit, context, plan);
  }
}

/** Throws unless the request may go on. Nest has no other way to keep it from the handler. */
async function admit({ gate }: Limit, context: ExecutionContext, handler?: object): Promise<void> {
  const [req, res] = context.getArgs<Args>();
  const result = await gate.handle(requestOf(req, res), () => ADMITTED, undefined, handler);
  if (result !== ADMITTED) throw new HttpException('The client hung up', CLIENT_CLOSED_REQUEST);
}
