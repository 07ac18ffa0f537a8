import { ConfigError, invalid, show } from '../errors';
import type { Limiter } from '../limiter/limiter';
import { type Attributes, checkIdentifier } from '../limiter/subject';
import { warn } from '../warn';
import { compileClientAddress } from './client';
import { andThen, isPending, type Eventually } from './eventually';
import type { Framework, Visit } from './framework';
import type { RequestOptions } from './options';
import { compileRoute } from './route';

/** The built-in attributes, each after those it is made from, with the option that sets it. */
const OPTION_FOR = {
  ip: 'ip',
  user: 'user',
  userOrIp: 'user',
  key: 'keyGenerator',
  route: 'routes',
} as const;

const NO_ID = 'Its user has no "id"; pass a "user" callback that returns what identifies one.';

type BuiltIn = keyof typeof OPTION_FOR;
type Reader<Args extends unknown[]> = (visit: Visit<Args>, subject: Attributes) => Eventually<unknown>;

/** Makes the function that turns a request into a subject, working out only what the rules need. */
export function compileAttributes<Args extends unknown[]>(
  framework: Framework<Args>,
  options: RequestOptions<Args>,
  { ruleInfo }: Limiter,
): (visit: Visit<Args>) => Eventually<Attributes> {
  const countedBy = [...new Set(ruleInfo.flatMap(({ by }) => by))];
  const custom = countedBy.find((name) => !isBuiltIn(name));
  if (custom !== undefined && !options.attributes) {
    throw invalid(
      'by',
      custom,
      `Use any of ${Object.keys(OPTION_FOR).join(', ')}, or return it from an "attributes" callback.`,
    );
  }

  // A rule function may read anything, and cannot await: callbacks run ahead of it, the rest on demand.
  const dynamic = ruleInfo.some((rule) => rule.dynamic);
  const hasCallback = (name: BuiltIn): boolean => typeof options[OPTION_FOR[name]] === 'function';
  const upFront = (Object.keys(OPTION_FOR) as BuiltIn[]).filter(
    (name) => countedBy.includes(name) || (dynamic && name !== 'userOrIp' && hasCallback(name)),
  );
  const attributes = dynamic || custom !== undefined ? options.attributes : undefined;
  // A rule function may skip its rule for anonymous requests.
  const needsUser = ruleInfo.some((rule) => !rule.dynamic && rule.by.includes('user'));
  const readers = builtInReaders(framework, options, needsUser);

  function readFrom(first: number, visit: Visit<Args>, subject: Attributes): Eventually<Attributes> {
    for (let index = first; index < upFront.length; index++) {
      const name = upFront[index];
      const value = readers[name](visit, subject);
      if (isPending(value)) {
        return andThen(value, (arrived) => {
          subject[name] = arrived;
          return readFrom(index + 1, visit, subject);
        });
      }
      subject[name] = value;
    }
    return attributes ? andThen(attributes(...visit.args), (others) => merge(subject, others)) : subject;
  }

  if (!dynamic) return (visit) => readFrom(0, visit, {});
  return (visit) => andThen(readFrom(0, visit, {}), (subject) => withOnDemand(subject, readers, visit));
}

function isBuiltIn(name: string | symbol): name is BuiltIn {
  return Object.hasOwn(OPTION_FOR, name);
}

function builtInReaders<Args extends unknown[]>(
  framework: Framework<Args>,
  options: RequestOptions<Args>,
  needsUser: boolean,
): Record<BuiltIn, Reader<Args>> {
  const { user, keyGenerator } = options;
  const readAddress = compileClientAddress(framework, options);

  let warned = false;

  const readIp: Reader<Args> = (visit, subject) =>
    subject.ip ?? andThen(readAddress(visit), (address) => (subject.ip = address));

  const readUser: Reader<Args> = ({ args }) =>
    andThen(user ? user(...args) : framework.user(args)?.id, (id) => {
      if (!isAbsent(id)) return checkIdentifier('user', id);
      const lacksId = !user && typeof framework.user(args) === 'object' && framework.user(args) !== null;
      if (lacksId && needsUser) throw new ConfigError(`Cannot work out the attribute "user". ${NO_ID}`);
      if (lacksId && !warned) {
        warned = true;
        warn(`Counting a request as anonymous. ${NO_ID}`, {
          code: 'HEADGATE_USER_WITHOUT_ID',
        });
      }
      if (!needsUser) return undefined;
      throw new ConfigError(
        `Cannot work out the attribute "user": it is ${show(id)} for this request. ` +
          'Authenticate before the limiter, pass a "user" callback, or count by "userOrIp".',
      );
    });

  return {
    ip: readIp,
    user: readUser,
    userOrIp: (visit, subject) =>
      andThen('user' in subject ? subject.user : readUser(visit, subject), (id) =>
        id === undefined ? andThen(readIp(visit, subject), (ip) => `ip:${ip}`) : `user:${id}`,
      ),
    key: keyGenerator ? ({ args }) => andThen(keyGenerator(...args), checkKey) : readIp,
    route: compileRoute(framework, options.routes),
  };
}

function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || value === '';
}

function checkKey(key: unknown): unknown {
  return checkIdentifier('result of keyGenerator', key);
}

/** Adds what the `attributes` callback returned, which may not contradict a built-in attribute in use. */
function merge(builtIn: Attributes, others: Attributes | null | undefined): Attributes {
  if (others === undefined || others === null) return builtIn;
  if (typeof others !== 'object' || Array.isArray(others)) {
    throw invalid('result of attributes', others, "Return an object, such as { plan: 'pro' }.");
  }
  for (const name of Object.keys(builtIn) as BuiltIn[]) {
    if (others[name] !== undefined && others[name] !== builtIn[name]) {
      const fix = `That attribute is built in: set it with the "${OPTION_FOR[name]}" option, or use another name.`;
      throw invalid(`"${name}" from attributes`, others[name], fix);
    }
  }
  return { ...others, ...builtIn };
}

/** A view of the subject in which the remaining built-in attributes are worked out when first read. */
function withOnDemand<Args extends unknown[]>(
  subject: Attributes,
  readers: Record<BuiltIn, Reader<Args>>,
  visit: Visit<Args>,
): Attributes {
  return new Proxy(subject, {
    get(known, name: string): unknown {
      if (!(name in known) && isBuiltIn(name)) known[name] = readers[name](visit, known);
      return known[name];
    },
  });
}
