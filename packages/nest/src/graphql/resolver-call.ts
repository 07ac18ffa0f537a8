/* eslint-disable @typescript-eslint/no-explicit-any -- only the app's schema knows these types */
import type { Decision } from '@headgate/core';

/** One call of a GraphQL resolver. A limit's callbacks get it after `req` and `res`. */
export interface ResolverCall {
  readonly parent: any;
  readonly args: any;
  readonly context: any;
  readonly info: any;
  /** What the resolver returned, for `requestWasSuccessful` and `isFailure`. */
  result?: any;
  /** What the resolver threw, for `isFailure`. */
  error?: any;
  /** The latest decision on this call. */
  rateLimit?: Decision;
}
