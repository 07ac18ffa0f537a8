import { checkIdentifier, type UntypedAttributes } from '../../model/subject';
import type { ClientReader } from '../framework';
import type { MaybePromise } from '../../values/maybe-promise';
import { andThen } from './and-then';
import type { ClientOptions } from '../options';
import type { RuntimeRequest } from '../runtime';
import { compileClientAddress, parseSubnet } from './ip';
import { compileRoute } from './route';
import { normalizeOwnKey } from './normalizer';
import { compileUser } from './user';

/** The option that sets each built-in attribute. An attribute is listed after those that it is made from. */
export const OPTION_FOR = {
  ip: 'ip',
  user: 'user',
  userOrIp: 'user',
  key: 'keyGenerator',
  route: 'routes',
} as const;

export type BuiltIn = keyof typeof OPTION_FOR;
export type Reader<Args extends unknown[]> = (
  request: RuntimeRequest<Args>,
  subject: UntypedAttributes,
) => unknown;

export function isBuiltIn(name: string | symbol): name is BuiltIn {
  return Object.hasOwn(OPTION_FOR, name);
}

/** Adds a built-in attribute to the subject. */
export function readInto<Args extends unknown[]>(
  subject: UntypedAttributes,
  name: BuiltIn,
  readers: Record<BuiltIn, Reader<Args>>,
  request: RuntimeRequest<Args>,
): MaybePromise<void> {
  return andThen(readers[name](request, subject), (value) => void (subject[name] = value));
}

/** The function that works out each built-in attribute from a request. */
export function builtInReaders<Args extends unknown[]>(
  framework: ClientReader<Args>,
  options: ClientOptions<Args>,
  needsUser: boolean,
): Record<BuiltIn, Reader<Args>> {
  const { keyGenerator } = options;
  const subnet = parseSubnet(options.ipv6Subnet);
  const readAddress = compileClientAddress(framework, options);
  const readFrameworkAddress = compileClientAddress(framework, {
    ...options,
    ip: options.ip && ((...args) => framework.address(args)),
  });
  const readUser = compileUser(framework, options, needsUser);

  const readIp: Reader<Args> = (request, subject) =>
    subject.ip ?? andThen(readAddress(request), (address) => (subject.ip = address));

  /** A key that is the framework's address is checked and normalized as `ip` is. */
  const checkKey = (key: unknown, request: RuntimeRequest<Args>): unknown =>
    mayBeAddress(key) && key === framework.address(request.args)
      ? readFrameworkAddress(request)
      : normalizeOwnKey(checkIdentifier('result of keyGenerator', key), subnet);

  return {
    ip: readIp,
    user: readUser,
    userOrIp: (request, subject) =>
      andThen('user' in subject ? subject.user : readUser(request), (id) =>
        id === undefined ? andThen(readIp(request, subject), (ip) => `ip:${ip}`) : `user:${id}`,
      ),
    key: keyGenerator
      ? (request) => andThen(keyGenerator(...request.args), (key) => checkKey(key, request))
      : readIp,
    route: compileRoute(framework, options.routes),
  };
}

function mayBeAddress(key: unknown): boolean {
  return typeof key === 'string' && (key.includes('.') || key.includes(':'));
}
