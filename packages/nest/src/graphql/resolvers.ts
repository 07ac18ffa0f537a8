// Finds resolvers by the metadata of @nestjs/graphql, so that this package need not import it.
import { ConfigError } from '@headgate/core';
import type { DiscoveryService } from '@nestjs/core';
import {
  declaredOn,
  declaredOnMethod,
  limitsAmong,
  methodNamesOf,
  prototypeOf,
  type Prototype,
} from '../declarations';

const TYPE_METADATA = 'graphql:resolver_type';
const FIELD_METADATA = 'graphql:resolve_property';
const MODULE_OPTIONS = 'GqlModuleOptions';

/** The GraphQL type that a method resolves a field of. */
function typeOf(prototype: Prototype, name: string): unknown {
  return (
    Reflect.getMetadata(TYPE_METADATA, prototype[name]) ??
    Reflect.getMetadata(TYPE_METADATA, Object(prototype.constructor))
  );
}

export function isResolverClass(prototype: Prototype): boolean {
  return methodNamesOf(prototype).some((name) => typeOf(prototype, name) !== undefined);
}

/** The instances of an app's resolver classes. */
export function resolversIn(discovery: DiscoveryService): Prototype[] {
  return discovery
    .getProviders()
    .map(({ instance }) => instance)
    .filter((instance) => isResolverClass(prototypeOf(instance)));
}

/** Only these methods come under the limits of the module and of their class. */
export function isQueryOrMutation(prototype: Prototype, name: string): boolean {
  const type = typeOf(prototype, name);
  return type === 'Query' || type === 'Mutation';
}

/** Throws for a limit in a resolver class that nothing would enforce. */
export function checkResolverClass(prototype: Prototype, discovery: DiscoveryService): void {
  const className = (prototype.constructor as { name: string }).name;
  const names = methodNamesOf(prototype);
  const hasClassLimit = limitsAmong(declaredOn(prototype)).length > 0;
  const refuse = (place: string, problem: string): never => {
    throw new ConfigError(`@RateLimit covers ${place}, ${problem}`);
  };

  for (const name of names) {
    const place = `${className}.${name}()`;
    const own = declaredOnMethod(prototype, name);
    const hasOwnLimit = limitsAmong(own).length > 0;
    if (typeOf(prototype, name) === 'Subscription') {
      if (!hasOwnLimit && (!hasClassLimit || own.includes('skip'))) continue;
      const fix = hasOwnLimit ? 'Call limiter.consume() there.' : 'Give it @SkipRateLimit().';
      refuse(place, `which is a subscription, and has no HTTP request. ${fix}`);
    } else if (hasOwnLimit && Reflect.hasMetadata(FIELD_METADATA, prototype[name])) {
      if (interceptsFields(discovery)) continue;
      const fix = "Pass fieldResolverEnhancers: ['guards', 'interceptors'] to GraphQLModule.";
      refuse(place, `a field resolver, for which Nest runs no interceptors. ${fix}`);
    } else if (hasOwnLimit && !isQueryOrMutation(prototype, name)) {
      refuse(place, 'which is no query, mutation or field resolver. Call limiter.consume() there.');
    }
  }
  if (hasClassLimit && !names.some((name) => isQueryOrMutation(prototype, name)))
    refuse(className, 'which has no query or mutation. Put it on the field resolvers that need it.');
}

function interceptsFields(discovery: DiscoveryService): boolean {
  return discovery
    .getProviders()
    .filter(({ token }) => token === MODULE_OPTIONS)
    .every(({ instance }) => instance.fieldResolverEnhancers?.includes('interceptors'));
}
