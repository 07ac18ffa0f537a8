import type { Store } from '@headgate/core';
import type { InjectionToken } from '@nestjs/common';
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

/** The limits of one route, outermost first. */
export interface RoutePlan {
  readonly global: readonly Limit[];
  readonly decorators: readonly Limit[];
}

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
    const get = (token: InjectionToken): unknown => modules.get(token, { strict: false });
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
    const made = (declared: DeclaredLimit[]): Limit[] => declared.map((each) => this.limits.get(each)!);
    return {
      global: skips(method) || skips(controller) ? [] : made(this.global),
      decorators: made([...(skips(method) ? [] : declaredOn(controller)), ...declaredOn(method)]),
    };
  }
}

function declaredOn(owner: object): DeclaredLimit[] {
  return Reflect.getMetadata(LIMITS, owner) ?? [];
}

/** The limits on a class and on its methods. */
function declaredIn(type: { prototype?: Record<string, object> } | null | undefined): DeclaredLimit[] {
  const prototype = type?.prototype;
  if (!prototype) return [];
  const methods = new MetadataScanner().getAllMethodNames(prototype).map((name) => prototype[name]);
  return [type, ...methods].flatMap(declaredOn);
}
