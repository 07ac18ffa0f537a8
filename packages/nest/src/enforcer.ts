import { beforeErrorResponse, handlerHasAnswered } from '@headgate/core/http';
import {
  type CallHandler,
  type CanActivate,
  type ExecutionContext,
  type NestInterceptor,
  StreamableFile,
} from '@nestjs/common';
import { GUARDS_METADATA, PATH_METADATA } from '@nestjs/common/constants';
import type { DiscoveryService, HttpAdapterHost } from '@nestjs/core';
import { type Observable, tap } from 'rxjs';
import { methodNamesOf } from './declarations';
import type { ResolverEnforcer } from './graphql/resolver-enforcer';
import { pass } from './pass';
import type { RouteLimits, Step } from './route-limits';
import { ROUTE_CONSTRAINTS } from './route-constraints';
import { type Args, nest, notePlatform, requestOf } from './framework';

/** Where a request keeps the limits that wait for its guards. */
const DEFERRED = Symbol('headgate.deferred');
type Locals = { [DEFERRED]?: readonly Step[] };

/** The app's first guard and its first interceptor, so it meets each request before all guards and around its method. */
export class Enforcer implements CanActivate, NestInterceptor {
  constructor(
    private readonly routes: RouteLimits,
    private readonly adapterHost: HttpAdapterHost,
    private readonly resolvers: ResolverEnforcer,
  ) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    if (context.getType<string>() === 'graphql') return this.resolvers.canActivate(context);
    if (context.getType() !== 'http') return true;
    const { beforeGuards, afterGuards, constraints } = this.routes.planOf(
      context.getClass(),
      context.getHandler(),
    );
    const args = argsOf(context);
    if (constraints.length > 0) args[0][ROUTE_CONSTRAINTS] = constraints;
    notePlatform(args, this.adapterHost.httpAdapter.getType());
    (nest.locals(args) as Locals)[DEFERRED] = afterGuards;
    return pass(
      beforeGuards,
      () => requestOf(...args),
      () => true,
    );
  }

  intercept(
    context: ExecutionContext,
    next: CallHandler,
  ): Observable<unknown> | Promise<Observable<unknown>> {
    if (context.getType<string>() === 'graphql') return this.resolvers.intercept(context, next);
    if (context.getType() !== 'http') return next.handle();
    const { shedders } = this.routes.planOf(context.getClass(), context.getHandler());
    const args = argsOf(context);
    const locals = nest.locals(args);
    // A method that was replaced on the controller's instance has lost its guards, the last one too.
    const steps = takeDeferred(args) ?? shedders.filter(({ gate }) => gate.decisionOn(locals));
    const error = (thrown: unknown): void => beforeErrorResponse(locals, thrown);
    // Nest drops a file whose client has left, and does not touch the response.
    const returned = (result: unknown): unknown =>
      result instanceof StreamableFile && handlerHasAnswered(locals);
    return pass(
      steps,
      () => requestOf(...args),
      () => next.handle().pipe(tap({ next: returned, error })),
    );
  }
}

/**
 * Decides the limits that go after the other guards. An interceptor would be too late, since Nest begins an event
 * stream without waiting for those. A method outlives an app, so this guard belongs to none.
 */
const lastGuard: CanActivate = {
  canActivate(context) {
    if (context.getType() !== 'http') return true;
    const args = argsOf(context);
    const steps = takeDeferred(args);
    return (
      !steps?.length ||
      pass(
        steps,
        () => requestOf(...args),
        () => true,
      )
    );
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

/** Nest adds `next` to a route's arguments. */
function argsOf(context: ExecutionContext): Args {
  const [req, res] = context.getArgs();
  return [req, res];
}
