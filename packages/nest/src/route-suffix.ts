import { type VersioningOptions, VersioningType } from '@nestjs/common';
import { HOST_METADATA, VERSION_METADATA } from '@nestjs/common/constants';

/** Where a request keeps the suffix of its route. */
export const ROUTE_SUFFIX = Symbol('headgate.routeSuffix');

/**
 * What tells a route from others with the same path, as in ` (admin.example.com, v2)`: the host that its controller
 * declares, and a declared version that is not in the path already. Nothing in it comes from the client.
 */
export function routeSuffixOf(controller: object, method: object, versioning?: VersioningOptions): string {
  const hosts = [Reflect.getMetadata(HOST_METADATA, controller) ?? []].flat();
  const declared =
    Reflect.getMetadata(VERSION_METADATA, method) ?? Reflect.getMetadata(VERSION_METADATA, controller);
  const versions = versioning && versioning.type !== VersioningType.URI ? [declared].flat() : [];
  // `VERSION_NEUTRAL` is a symbol, and stands for any version.
  const named = versions.filter((version) => typeof version === 'string').map((version) => `v${version}`);
  const parts = [hosts.join('|'), named.join('|')].filter(Boolean);
  return parts.length === 0 ? '' : ` (${parts.join(', ')})`;
}
