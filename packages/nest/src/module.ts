import { randomUUID } from 'node:crypto';
import { ConfigError } from '@headgate/core';
import { checkOptions } from '@headgate/core/internal';
import type { DynamicModule, FactoryProvider, ModuleMetadata, Provider } from '@nestjs/common';
import {
  ApplicationConfig,
  DiscoveryModule,
  DiscoveryService,
  HttpAdapterHost,
  ModuleRef,
} from '@nestjs/core';
import { OPTIONS } from './decorators';
import { addLastGuard, Enforcer } from './enforcer';
import { ResolverEnforcer } from './graphql/resolver-enforcer';
import { resolversIn } from './graphql/resolvers';
import { type HeadgateModuleOptions, RouteLimits } from './route-limits';

/** The options of `HeadgateModule.forRootAsync`. */
export type HeadgateModuleAsyncOptions = Pick<ModuleMetadata, 'imports'> &
  Pick<FactoryProvider<HeadgateModuleOptions>, 'inject' | 'useFactory'>;

/** Enforces every `@RateLimit` in the app, and the global limits. Import it once, in the root module. */
export class HeadgateModule {
  /** The store stays yours to close. */
  static forRoot(options: HeadgateModuleOptions = {}): DynamicModule {
    return moduleWith({ useFactory: () => options }, false);
  }

  /** The factory runs for each app, so the store that it gives is closed with that app. */
  static forRootAsync(options: HeadgateModuleAsyncOptions): DynamicModule {
    checkOptions('HeadgateModule.forRootAsync', options, ['imports', 'inject', 'useFactory']);
    return moduleWith(options, true);
  }
}

/**
 * Request scope spreads to all that depends on it, and Nest skips such providers at start-up without a word. This one
 * depends on nothing, so it is always there to notice.
 */
class StartupCheck {
  isEnforcing = false;

  onModuleInit(): void {
    if (this.isEnforcing) return;
    throw new ConfigError(
      'HeadgateModule.forRootAsync injects a provider that is request-scoped, or depends on one that is, so its ' +
        'factory cannot run at start-up. Inject only singletons, and read the request in a callback such as "attributes".',
    );
  }
}

function moduleWith(
  { imports = [], ...factory }: HeadgateModuleAsyncOptions,
  ownsStore: boolean,
): DynamicModule {
  const lifecycle: Provider = {
    provide: Enforcer,
    inject: [OPTIONS, ApplicationConfig, DiscoveryService, HttpAdapterHost, ModuleRef, StartupCheck],
    useFactory(
      options: HeadgateModuleOptions,
      config: ApplicationConfig,
      discovery: DiscoveryService,
      adapterHost: HttpAdapterHost,
      modules: ModuleRef,
      check: StartupCheck,
    ) {
      checkOptions('HeadgateModule', options, ['store', 'global']);
      if (config.getGlobalGuards().some((guard) => guard instanceof Enforcer))
        throw new ConfigError(
          'HeadgateModule is imported twice, which would count twice. Import it once, in the root module.',
        );
      const routes = new RouteLimits(options);
      const resolvers = new ResolverEnforcer(routes, adapterHost);
      const enforcer = new Enforcer(routes, adapterHost, resolvers);
      // Nest adds each APP_GUARD and APP_INTERCEPTOR after it has made the providers, so these come first.
      config.addGlobalGuard(enforcer);
      config.addGlobalInterceptor(enforcer);
      addLastGuard(discovery);
      check.isEnforcing = true;
      return {
        async onModuleInit() {
          await routes.create(discovery, modules, config.getVersioning());
          if (resolversIn(discovery).length > 0) resolvers.trackReplies();
        },
        onApplicationShutdown: () => ownsStore && options.store?.close(),
      };
    },
  };
  return {
    module: HeadgateModule,
    global: true,
    imports: [DiscoveryModule, ...imports],
    // NestJS 10 silently drops a module that looks like an earlier one, and it compares factories by their text.
    providers: [
      { provide: OPTIONS, ...factory },
      StartupCheck,
      lifecycle,
      { provide: 'HeadgateModuleId', useValue: randomUUID() },
    ],
    exports: [OPTIONS],
  };
}
