import { ConfigError, type Store } from '@headgate/core';
import { type InjectionToken, Scope, type Type, type VersioningOptions } from '@nestjs/common';
import { PATH_METADATA } from '@nestjs/common/constants';
import type { DiscoveryService, ModuleRef } from '@nestjs/core';
import {
  allLimitsOf,
  type Declaration,
  declaredOn,
  declaredOnMethod,
  limitsAmong,
  methodLimitsOf,
  methodNamesOf,
  type Prototype,
} from './declarations';
import { DECLARED, type RateLimitDecorator } from './decorators';
import { isQueryOrMutation, resolversIn } from './graphql/resolvers';
import { DeclaredLimit, type Limit, type RateLimitOptions } from './limit';
import { checkPlacement } from './placement';
import { constraintsOf } from './route-constraints';

type GlobalLimit = RateLimitOptions | RateLimitDecorator;

/** The options of `HeadgateModule`. */
export interface HeadgateModuleOptions {
  /** The store of every limit that has none of its own. Default: this process's memory. */
  store?: Store;
  /** One limit over all routes, queries and mutations together, or several. Pass `RateLimit(options)` to keep hold of its limiter. */
  global?: GlobalLimit | readonly GlobalLimit[];
}

/** A limit on a route. The decorators of a route share a `handler`, so they stand or fall together. */
export interface Step extends Pick<Limit, 'gate' | 'beforeGuards'> {
  readonly handler: object | undefined;
}

/** The limits of one route or resolver, outermost first. */
interface RoutePlan extends Record<'beforeGuards' | 'afterGuards' | 'shedders', readonly Step[]> {
  /** What follows the template in the attribute `route`. */
  readonly constraints: readonly string[];
}

/** The limits of one app, and which of them each route has. */
export class RouteLimits {
  private readonly limits = new Map<DeclaredLimit, Limit>();
  /** By a class's prototype, and then by the function that Nest calls. */
  private readonly plans = new Map<object, WeakMap<object, RoutePlan>>();
  private versioning: VersioningOptions | undefined;
  private readonly global: DeclaredLimit[];

  constructor(private readonly options: HeadgateModuleOptions) {
    this.global = [options.global ?? []]
      .flat()
      .map((each) => Object(each)[DECLARED] ?? new DeclaredLimit(each as RateLimitOptions));
  }

  /** Makes every limit, so that a mistake in any stops the app from starting. */
  async create(
    discovery: DiscoveryService,
    modules: ModuleRef,
    versioning?: VersioningOptions,
  ): Promise<void> {
    checkPlacement(discovery);
    this.versioning = versioning;
    const controllers: Prototype[] = discovery.getControllers().map(({ instance }) => instance);
    const resolvers = new Set(resolversIn(discovery));
    const instances = [...controllers, ...resolvers];
    const onClasses = instances.flatMap((instance) => allLimitsOf(Object.getPrototypeOf(instance)));
    const get = (token: InjectionToken): unknown => singletonOf(modules, token);
    for (const declared of new Set([...this.global, ...onClasses]))
      this.limits.set(declared, await declared.create(this.options.store, get));

    for (const instance of instances) {
      const prototype: Prototype = Object.getPrototypeOf(instance);
      for (const name of methodNamesOf(prototype)) {
        const own = declaredOnMethod(prototype, name);
        // A field resolver runs for each item of a list, so it has only the limits that are written on it.
        const standsAlone = resolvers.has(instance) && !isQueryOrMutation(prototype, name);
        const plan = this.plan(prototype, prototype[name], standsAlone ? ['skip', ...own] : own);
        // A constructor may have replaced the method, as with `bind`. Nest then calls that function, without metadata.
        this.plansOf(prototype).set(prototype[name], plan);
        if (typeof instance[name] === 'function') this.plansOf(prototype).set(instance[name], plan);
      }
    }
  }

  /** Throws if `handler` is unknown and might stand for a method that has limits. */
  planOf({ prototype, name }: Type, handler: object): RoutePlan {
    const plans = this.plansOf(prototype);
    const known = plans.get(handler);
    if (known) return known;
    if (!Reflect.hasMetadata(PATH_METADATA, handler) && methodLimitsOf(prototype).length > 0) {
      throw new ConfigError(
        `A route's method was replaced on an instance of ${name}, so its @RateLimit cannot be found. ` +
          "Leave the controller's methods in place: Nest binds them itself.",
      );
    }
    const plan = this.plan(prototype, handler, declaredOn(handler));
    plans.set(handler, plan);
    return plan;
  }

  private plansOf(prototype: object): WeakMap<object, RoutePlan> {
    if (!this.plans.has(prototype)) this.plans.set(prototype, new WeakMap());
    return this.plans.get(prototype)!;
  }

  private plan(prototype: object, method: object, onMethod: Declaration[]): RoutePlan {
    const stepsOf = (declared: DeclaredLimit[], handler?: object): Step[] =>
      declared
        .map((each) => this.limits.get(each)!)
        .map(({ gate, beforeGuards }) => ({ gate, beforeGuards, handler }));
    const onRoute = onMethod.includes('skip') ? onMethod : [...declaredOn(prototype), ...onMethod];
    const steps = [
      ...stepsOf(onRoute.includes('skip') ? [] : this.global),
      ...stepsOf(limitsAmong(onRoute), method),
    ];
    return {
      constraints: constraintsOf(prototype.constructor, method, this.versioning),
      beforeGuards: steps.filter((step) => step.beforeGuards),
      // A load shedder must be around all that follows it, to know its nested calls. Passing a gate again costs nothing.
      afterGuards: steps.filter((step) => !step.beforeGuards || sheds(step)),
      shedders: steps.filter(sheds),
    };
  }
}

function singletonOf(modules: ModuleRef, token: InjectionToken): unknown {
  const name = typeof token === 'function' ? token.name : String(token);
  const fix = 'Inject only singletons, and read the request in a callback such as "attributes".';
  try {
    if (modules.introspect(token as Type).scope === Scope.DEFAULT)
      return modules.get(token, { strict: false });
  } catch (cause) {
    throw new ConfigError(`@RateLimit injects ${name}, which no module provides. Add it to one.`, { cause });
  }
  throw new ConfigError(`@RateLimit injects ${name}, which is scoped, or depends on a request. ${fix}`);
}

function sheds({ gate }: Pick<Limit, 'gate'>): boolean {
  return gate.rules.some(({ isLocal }) => isLocal);
}
