import { beforeErrorResponse, CLIENT_CLOSED_REQUEST, handlerHasAnswered } from '@headgate/core/http';
import {
  type CallHandler,
  type CanActivate,
  type ExecutionContext,
  HttpException,
  type NestInterceptor,
  StreamableFile,
} from '@nestjs/common';
import { GUARDS_METADATA, PATH_METADATA } from '@nestjs/common/constants';
import type { DiscoveryService, HttpAdapterHost } from '@nestjs/core';
import { type Observable, tap } from 'rxjs';
import { methodNamesOf } from './declarations';
import type { RouteLimits, Step } from './route-limits';
import { ROUTE_SUFFIX } from './route-suffix';
import { type Args, nest, notePlatform, requestOf } from './framework';

/** Where a request keeps the limits that wait for its guards. */
const DEFERRED = Symbol('headgate.deferred');
type Locals = { [DEFERRED]?: readonly Step[] };

/** The app's first guard and its first interceptor, so it meets each request before all guards and around its method. */
export class Enforcer implements CanActivate, NestInterceptor {
  constructor(
    private readonly routes: RouteLimits,
    private readonly adapterHost: HttpAdapterHost,
  ) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    if (context.getType() !== 'http') return true;
    const { beforeGuards, afterGuards, suffix } = this.routes.planOf(
      context.getClass(),
      context.getHandler(),
    );
    const args = context.getArgs<Args>();
    if (suffix) args[0][ROUTE_SUFFIX] = suffix;
    notePlatform(args, this.adapterHost.httpAdapter.getType());
    (nest.locals(args) as Locals)[DEFERRED] = afterGuards;
    return pass(beforeGuards, args, () => true);
  }

  intercept(
    context: ExecutionContext,
    next: CallHandler,
  ): Observable<unknown> | Promise<Observable<unknown>> {
    if (context.getType() !== 'http') return next.handle();
    const { shedders } = this.routes.planOf(context.getClass(), context.getHandler());
    const args = context.getArgs<Args>();
    const locals = nest.locals(args);
    // A method that was replaced on the controller's instance has lost its guards, the last one too.
    const steps = takeDeferred(args) ?? shedders.filter(({ gate }) => gate.decisionOn(locals));
    const error = (thrown: unknown): void => beforeErrorResponse(locals, thrown);
    // Nest drops a file whose client has left, and does not touch the response.
    const returned = (result: unknown): unknown =>
      result instanceof StreamableFile && handlerHasAnswered(locals);
    return pass(steps, args, () => next.handle().pipe(tap({ next: returned, error })));
  }
}

/**
 * Decides the limits that go after the other guards. An interceptor would be too late, since Nest begins an event
 * stream without waiting for those. A method outlives an app, so this guard belongs to none.
 */
const lastGuard: CanActivate = {
  canActivate(context) {
    if (context.getType() !== 'http') return true;
    const args = context.getArgs<Args>();
    const steps = takeDeferred(args);
    return !steps?.length || pass(steps, args, () => true);
  },
};

/** Ends the guards of every route with ours. Call it before Nest builds its router, which is before `onModuleInit`. */
export function addLastGuard(discovery: DiscoveryService): void {
  const prototypes = discovery.getControllers().flatMap(({ metatype }) => metatype?.prototype ?? []);
  for (const method of prototypes.flatMap((each) => methodNamesOf(each).map((name) => each[name]))) {
    if (!Reflect.hasMetadata(PATH_METADATA, method)) continue;
    const guards: unknown[] = Reflect.getMetadata(GUARDS_METADATA, method) ?? [];
    const others = guards.filter((guard) => guard !== lastGuard);
    Reflect.defineMetadata(GUARDS_METADATA, [...others, lastGuard], method);
  }
}

function takeDeferred(args: Args): readonly Step[] | undefined {
  const locals: Locals = nest.locals(args);
  const steps = locals[DEFERRED];
  locals[DEFERRED] = undefined;
  return steps;
}

/** Gives the result of `proceed` if every limit lets the request go on. Otherwise it throws, as Nest expects. */
async function pass<T>(steps: readonly Step[], args: Args, proceed: () => T, index = 0): Promise<T> {
  if (index === steps.length) return proceed();
  const { gate, handler } = steps[index];
  const next = (): Promise<T> => pass(steps, args, proceed, index + 1);
  const request = requestOf(args[0], args[1]);
  const result = await gate.handle(request, next, undefined, handler);
  if (result !== undefined) return result as T;
  if (request.hasHungUp()) throw new HttpException('The client hung up', CLIENT_CLOSED_REQUEST);
  // The refusal has ended a response that had begun. An exception filter would throw as it tried to answer again.
  return new Promise<never>(() => {});
}
