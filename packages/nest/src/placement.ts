// Finds limits that are declared where nothing would enforce them.
import { ConfigError } from '@headgate/core';
import { PATH_METADATA } from '@nestjs/common/constants';
import type { DiscoveryService } from '@nestjs/core';
import { allLimitsOf, declaredOnMethod, limitsAmong, methodNamesOf, type Prototype } from './declarations';

/** How @nestjs/throttler 5 and 6 mark a `@Throttle`, and the token of their module's options. */
const THROTTLE_METADATA = 'THROTTLER:LIMIT';
const THROTTLER_OPTIONS = 'THROTTLER:MODULE_OPTIONS';

export function notHttpError(place: string): ConfigError {
  return new ConfigError(`@RateLimit covers ${place}, which is no HTTP route. Call limiter.consume() there.`);
}

/** Throws for a limit on anything but a controller or a route, and for a `@Throttle` that has lost its module. */
export function checkPlacement(discovery: DiscoveryService): void {
  const providers = discovery.getProviders();
  for (const { instance, name } of providers) {
    const prototype = Object(instance) === instance ? Object.getPrototypeOf(instance) : null;
    if (prototype && allLimitsOf(prototype).length > 0) throw notHttpError(String(name));
  }
  const hasThrottler = providers.some(({ token }) => token === THROTTLER_OPTIONS);
  for (const { instance, name: controller } of discovery.getControllers()) {
    const prototype: Prototype = Object.getPrototypeOf(instance);
    if (!hasThrottler) refuseThrottle(prototype.constructor, controller);
    for (const name of methodNamesOf(prototype)) {
      const place = `${controller}.${name}()`;
      if (!hasThrottler) refuseThrottle(prototype[name], place);
      const isLimited = limitsAmong(declaredOnMethod(prototype, name)).length > 0;
      if (isLimited && !Reflect.hasMetadata(PATH_METADATA, prototype[name])) throw notHttpError(place);
    }
  }
}

function refuseThrottle(owner: object, place: string): void {
  if (!Reflect.getMetadataKeys(owner).some((key) => String(key).startsWith(THROTTLE_METADATA))) return;
  throw new ConfigError(
    `@Throttle on ${place} limits nothing without ThrottlerModule. ` +
      "Replace it with @RateLimit({ name, limit, window }), where the window is the throttler's ttl.",
  );
}
