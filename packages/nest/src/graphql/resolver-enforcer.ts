import { ConfigError } from '@headgate/core';
import type { CallHandler, ExecutionContext } from '@nestjs/common';
import type { HttpAdapterHost } from '@nestjs/core';
import { lastValueFrom, type Observable, of } from 'rxjs';
import { notePlatform, requestOf } from '../framework';
import { pass } from '../pass';
import type { RouteLimits } from '../route-limits';
import { Carrier, ResolverRequest } from './resolver-request';

/** Enforces limits on GraphQL resolvers, where each call is a request of its own. */
export class ResolverEnforcer {
  private readonly carriers = new WeakMap<object, Carrier>();
  private readonly fastifyReplies = new WeakMap<object, object>();

  constructor(
    private readonly routes: RouteLimits,
    private readonly adapterHost: HttpAdapterHost,
  ) {}

  /** Fastify's request does not lead to its reply, and Apollo's context has none. Call it before the app listens. */
  trackReplies(): void {
    const { httpAdapter } = this.adapterHost;
    if (httpAdapter?.getType() !== 'fastify') return;
    httpAdapter.getInstance().addHook('onRequest', (request: object, reply: object, done: () => void) => {
      this.fastifyReplies.set(request, reply);
      done();
    });
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const { beforeGuards } = this.routes.planOf(context.getClass(), context.getHandler());
    if (beforeGuards.length === 0) return true;
    const request = this.open(context);
    return failing(
      request,
      pass(
        beforeGuards,
        () => request,
        () => true,
      ),
    );
  }

  /** Passes every limit, since Nest may run no guards for a field resolver. One that has been passed costs nothing. */
  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const { beforeGuards, afterGuards } = this.routes.planOf(context.getClass(), context.getHandler());
    const steps = [...beforeGuards, ...afterGuards];
    if (steps.length === 0) return next.handle();
    const opened = ResolverRequest.of(context);
    const request = opened?.isAdmitting ? opened : this.open(context);
    const resolve = async (): Promise<{ result: unknown }> => {
      request.begin();
      return { result: await lastValueFrom(next.handle()) };
    };
    const { result } = await failing(
      request,
      pass(steps, () => request, resolve),
    );
    await request.returned(result);
    return of(result);
  }

  private open(execution: ExecutionContext): ResolverRequest {
    const [parent, args, context, info] = execution.getArgs();
    const carrier = this.carrierOf(context?.req);
    // Nest puts the first request into a context object that all share, and leaves it there.
    if (!carrier || (!info.path.prev && carrier.http.responseStage() === 'ended')) {
      throw new ConfigError(
        `Cannot limit ${info.parentType.name}.${info.fieldName}: "req" in its GraphQL context is not the HTTP request. ` +
          'Send the operation over HTTP and have "context" return a new object for each, or use @SkipRateLimit().',
      );
    }
    return new ResolverRequest(carrier, { parent, args, context, info });
  }

  private carrierOf(req: { res?: object }): Carrier | undefined {
    const res = this.fastifyReplies.get(req) ?? req?.res;
    if (!res) return undefined;
    if (!this.carriers.has(req)) {
      notePlatform([req, res], this.adapterHost.httpAdapter.getType());
      this.carriers.set(req, new Carrier(requestOf(req, res)));
    }
    return this.carriers.get(req);
  }
}

/** Ends the call if `work` rejects. */
async function failing<T>(request: ResolverRequest, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    await request.threw(error);
    throw error;
  }
}
