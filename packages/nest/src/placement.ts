// Finds limits that are declared where nothing would enforce them.
import { ConfigError } from '@headgate/core';
import { PATH_METADATA } from '@nestjs/common/constants';
import type { DiscoveryService } from '@nestjs/core';
import {
  allLimitsOf,
  declaredOnMethod,
  limitsAmong,
  methodNamesOf,
  type Prototype,
  prototypeOf,
} from './declarations';
import { checkResolverClass, isResolverClass } from './graphql/resolvers';

/** How @nestjs/throttler 5 and 6 mark a `@Throttle`, and the token of their module's options. */
const THROTTLE_METADATA = 'THROTTLER:LIMIT';
const THROTTLER_OPTIONS = 'THROTTLER:MODULE_OPTIONS';

export function notHttpError(place: string): ConfigError {
  return new ConfigError(
    `@RateLimit covers ${place}, which is no HTTP route or GraphQL resolver. Call limiter.consume() there.`,
  );
}

/** Throws for a limit on anything but a controller, a route or a resolver, and for a `@Throttle` that has lost its module. */
export function checkPlacement(discovery: DiscoveryService): void {
  const providers = discovery.getProviders();
  const hasThrottler = providers.some(({ token }) => token === THROTTLER_OPTIONS);
  for (const { instance, name } of providers) {
    const prototype = prototypeOf(instance);
    if (isResolverClass(prototype)) {
      if (!hasThrottler) refuseThrottles(prototype, name);
      checkResolverClass(prototype, discovery);
    } else if (allLimitsOf(prototype).length > 0) throw notHttpError(String(name));
  }
  for (const { instance, name: controller } of discovery.getControllers()) {
    const prototype: Prototype = Object.getPrototypeOf(instance);
    if (!hasThrottler) refuseThrottles(prototype, controller);
    for (const name of methodNamesOf(prototype)) {
      const place = `${controller}.${name}()`;
      const isLimited = limitsAmong(declaredOnMethod(prototype, name)).length > 0;
      if (isLimited && !Reflect.hasMetadata(PATH_METADATA, prototype[name])) throw notHttpError(place);
    }
  }
}

function refuseThrottles(prototype: Prototype, className: string): void {
  refuseThrottle(prototype.constructor, className);
  for (const name of methodNamesOf(prototype)) refuseThrottle(prototype[name], `${className}.${name}()`);
}

function refuseThrottle(owner: object, place: string): void {
  if (!Reflect.getMetadataKeys(owner).some((key) => String(key).startsWith(THROTTLE_METADATA))) return;
  throw new ConfigError(
    `@Throttle on ${place} limits nothing without ThrottlerModule. ` +
      "Replace it with @RateLimit({ name, limit, window }), where the window is the throttler's ttl.",
  );
}
