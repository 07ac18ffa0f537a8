import { ConfigError, show } from '../../errors';
import { checkIdentifier, type Identifier } from '../../model/subject';
import type { ClientReader, UserPlace } from '../framework';
import type { MaybePromise } from '../../values/maybe-promise';
import { andThen } from './and-then';
import type { ClientOptions } from '../options';
import type { RuntimeRequest } from '../runtime';

/** The fields in which user records and tokens keep their id, in the order in which they are tried. */
const ID_FIELDS = ['id', 'sub', '_id', 'uid', 'userId', 'user_id'];

/** Makes the reader of the `user` attribute. It gives undefined for an anonymous request, unless one is `required`. */
export function compileUser<Args extends unknown[]>(
  { userPlaces }: ClientReader<Args>,
  { user }: ClientOptions<Args>,
  required: boolean,
): (request: RuntimeRequest<Args>) => MaybePromise<Identifier | undefined> {
  function check(id: unknown): Identifier | undefined {
    if (!isBlank(id)) return checkIdentifier('user', id);
    if (!required) return undefined;
    throw new ConfigError(
      `Cannot work out the attribute "user": it is ${show(id)} for this request. ` +
        'Authenticate before the limiter, pass a "user" callback, or count by "userOrIp".',
    );
  }
  return user ? ({ args }) => andThen(user(...args), check) : ({ args }) => check(findId(userPlaces, args));
}

/** The first id in any of the places. Throws if there is none, although somebody is signed in. */
function findId<Args extends unknown[]>(places: readonly UserPlace<Args>[], args: Args): unknown {
  let withoutId: string | undefined;
  for (const { name, read } of places) {
    const user = read(args);
    if (isBlank(user) || user === false) continue;
    const id = idOf(user);
    if (id !== undefined) return id;
    if (!isGuest(user)) withoutId ??= name;
  }
  if (withoutId === undefined) return undefined;
  throw new ConfigError(
    `Cannot work out the attribute "user": ${withoutId} has no "id", nor any of ${ID_FIELDS.slice(1).join(', ')}. ` +
      'Pass a "user" callback that returns what identifies a user, or nothing for a guest.',
  );
}

function idOf(user: unknown): unknown {
  if (typeof user === 'function' || user === true) return undefined;
  if (typeof user !== 'object' || isObjectId(user)) return plain(user);
  for (const field of ID_FIELDS) {
    const id = (user as Record<string, unknown>)[field];
    if (!isBlank(id)) return plain(id);
  }
  return undefined;
}

/** Whether a record without an id stands for nobody: it is empty, or says that its id is null or empty. */
function isGuest(user: unknown): boolean {
  if (typeof user !== 'object') return false;
  const record = user as Record<string, unknown>;
  return (
    Object.keys(record).length === 0 ||
    ID_FIELDS.some((field) => record[field] === null || record[field] === '')
  );
}

function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === '';
}

function isObjectId(value: unknown): value is { toHexString(): string } {
  return typeof (value as { toHexString?: unknown }).toHexString === 'function';
}

/** MongoDB's ids are objects. */
function plain(id: unknown): unknown {
  return isObjectId(id) ? id.toHexString() : id;
}
