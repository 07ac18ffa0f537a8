import { describeConstraints } from '@headgate/core/internal';
import { type VersioningOptions, VersioningType } from '@nestjs/common';
import { HOST_METADATA, VERSION_METADATA } from '@nestjs/common/constants';

/** Where a request keeps the constraints of its route. */
export const ROUTE_CONSTRAINTS = Symbol('headgate.routeConstraints');
/** The metadata of `@RouteConstraints`. Only an app on Fastify has the package that exports this key. */
const FASTIFY_CONSTRAINTS_METADATA = '__fastify_route_constraints__';

/**
 * What tells a route from others with the same path: the host that its controller declares, a declared version that is
 * not in the path already, and its `@RouteConstraints`. Nothing in it comes from the client.
 */
export function constraintsOf(controller: object, method: object, versioning?: VersioningOptions): string[] {
  const hosts = [Reflect.getMetadata(HOST_METADATA, controller) ?? []].flat();
  const declared =
    Reflect.getMetadata(VERSION_METADATA, method) ?? Reflect.getMetadata(VERSION_METADATA, controller);
  const versions = versioning && versioning.type !== VersioningType.URI ? [declared].flat() : [];
  // `VERSION_NEUTRAL` is a symbol, and stands for any version.
  const named = versions.filter((version) => typeof version === 'string').map((version) => `v${version}`);
  const ofFastify = describeConstraints(Reflect.getMetadata(FASTIFY_CONSTRAINTS_METADATA, method));
  return [hosts.join('|'), named.join('|'), ...ofFastify].filter(Boolean);
}
