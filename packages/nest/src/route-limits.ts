import { ConfigError, type Store } from '@headgate/core';
import { type InjectionToken, Scope, type Type } from '@nestjs/common';
import { type DiscoveryService, MetadataScanner, type ModuleRef } from '@nestjs/core';
import { DECLARED, LIMITS, notHttpError, type RateLimitDecorator, SKIP } from './decorators';
import { DeclaredLimit, type Limit, type RateLimitOptions } from './limit';

type GlobalLimit = RateLimitOptions | RateLimitDecorator;

/** The options of `HeadgateModule`. */
export interface HeadgateModuleOptions {
  /** The store of every limit that has none of its own. Default: this process's memory. */
  store?: Store;
  /** One limit over all routes together, or several. Pass `RateLimit(options)` to keep hold of its limiter. */
  global?: GlobalLimit | readonly GlobalLimit[];
}

/** A limit on a route. The decorators of a route share a `handler`, so they stand or fall together. */
export interface Step extends Pick<Limit, 'gate' | 'beforeGuards'> {
  readonly handler: object | undefined;
}

/** The limits of one route, outermost first. */
type RoutePlan = Record<'beforeGuards' | 'afterGuards' | 'shedders', readonly Step[]>;

/** The limits of one app, and which of them each route has. */
export class RouteLimits {
  private readonly limits = new Map<DeclaredLimit, Limit>();
  private readonly plans = new Map<object, WeakMap<object, RoutePlan>>();
  private readonly global: DeclaredLimit[];

  constructor(private readonly options: HeadgateModuleOptions) {
    this.global = [options.global ?? []]
      .flat()
      .map((each) => Object(each)[DECLARED] ?? new DeclaredLimit(each as RateLimitOptions));
  }

  /** Makes every limit, so that a mistake in any stops the app from starting. */
  async create(discovery: DiscoveryService, modules: ModuleRef): Promise<void> {
    const misplaced = discovery.getProviders().find(({ metatype }) => declaredIn(metatype).length > 0);
    if (misplaced) throw notHttpError(misplaced.name);
    const onControllers = discovery.getControllers().flatMap(({ metatype }) => declaredIn(metatype));
    const get = (token: InjectionToken): unknown => singletonOf(modules, token);
    for (const declared of new Set([...this.global, ...onControllers]))
      this.limits.set(declared, await declared.create(this.options.store, get));
  }

  planOf(controller: object, method: object): RoutePlan {
    let plans = this.plans.get(controller);
    if (!plans) this.plans.set(controller, (plans = new WeakMap()));
    let plan = plans.get(method);
    if (!plan) plans.set(method, (plan = this.plan(controller, method)));
    return plan;
  }

  private plan(controller: object, method: object): RoutePlan {
    const skips = (owner: object): boolean => Reflect.getMetadata(SKIP, owner) === true;
    const stepsOf = (declared: DeclaredLimit[], handler?: object): Step[] =>
      declared
        .map((each) => this.limits.get(each)!)
        .map(({ gate, beforeGuards }) => ({ gate, beforeGuards, handler }));
    const steps = [
      ...stepsOf(skips(method) || skips(controller) ? [] : this.global),
      ...stepsOf([...(skips(method) ? [] : declaredOn(controller)), ...declaredOn(method)], method),
    ];
    return {
      beforeGuards: steps.filter((step) => step.beforeGuards),
      // A load shedder must be around all that follows it, to know its nested calls. Passing a gate again costs nothing.
      afterGuards: steps.filter((step) => !step.beforeGuards || step.gate.limiter.guardStage),
      shedders: steps.filter((step) => step.gate.limiter.guardStage),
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

function declaredOn(owner: object): DeclaredLimit[] {
  return Reflect.getMetadata(LIMITS, owner) ?? [];
}

type Class = { prototype?: Record<string, object> } | null | undefined;

/** The methods of a class, inherited ones too. */
export function methodsOf(type: Class): object[] {
  const prototype = type?.prototype;
  return prototype ? new MetadataScanner().getAllMethodNames(prototype).map((name) => prototype[name]) : [];
}

/** The limits on a class and on its methods. */
function declaredIn(type: Class): DeclaredLimit[] {
  return type?.prototype ? [type, ...methodsOf(type)].flatMap(declaredOn) : [];
}
