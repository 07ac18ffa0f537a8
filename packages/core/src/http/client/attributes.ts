import { ConfigError, invalid, invalidSubject } from '../../errors';
import type { Limiter } from '../../limiter/limiter';
import type { Decision } from '../../model/decision';
import type { UntypedAttributes } from '../../model/subject';
import { isPlainObject } from '../../values/options';
import type { ClientReader } from '../framework';
import { isPromise, type MaybePromise } from '../../values/maybe-promise';
import type { ClientOptions } from '../options';
import type { RuntimeRequest } from '../runtime';
import { andThen } from './and-then';
import { type BuiltIn, builtInReaders, isBuiltIn, OPTION_FOR, type Reader, readInto } from './built-in';
import { parseSubnet } from './ip';
import { compileMatchedAttributes } from './matched-attributes';
import { withOnDemand } from './on-demand';
import { attachNormalizer } from './normalizer';

type MaybeSubject = MaybePromise<UntypedAttributes>;

/** Turns requests into subjects, working out only what the rules and overrides need. */
export interface SubjectSource<Args extends unknown[]> {
  read(request: RuntimeRequest<Args>): MaybeSubject;
  /** Adds the attributes that overrides match on, and that the subject lacks. */
  complete(request: RuntimeRequest<Args>, subject: UntypedAttributes): MaybeSubject;
}

export function compileAttributes<Args extends unknown[]>(
  framework: ClientReader<Args>,
  options: ClientOptions<Args>,
  limiter: Limiter,
): SubjectSource<Args> {
  const { ruleInfo } = limiter;
  const labels = ruleInfo.flatMap((rule) => rule.labels);
  const countedBy = [...new Set([...ruleInfo.flatMap(({ by }) => by), ...labels])];
  const custom = countedBy.find((name) => !isBuiltIn(name));
  if (custom !== undefined && !options.attributes) {
    const fix = `Use any of ${Object.keys(OPTION_FOR).join(', ')}, or return it from an "attributes" callback.`;
    throw invalid(labels.includes(custom) ? 'label' : 'by', custom, fix);
  }

  // A rule function may read any attribute, but cannot await. So the user's callbacks run before it, and the
  // other built-in attributes are worked out when it reads them.
  const dynamic = ruleInfo.some((rule) => rule.dynamic);
  const hasCallback = (name: BuiltIn): boolean => typeof options[OPTION_FOR[name]] === 'function';
  const upFront = (Object.keys(OPTION_FOR) as BuiltIn[]).filter(
    (name) => countedBy.includes(name) || (dynamic && name !== 'userOrIp' && hasCallback(name)),
  );
  const attributes = dynamic || custom !== undefined ? options.attributes : undefined;
  // A rule function may skip its rule for anonymous requests.
  const strict = ruleInfo.filter(({ local }) => !local);
  const needsUser = strict.some((rule) => !rule.dynamic && rule.by.includes('user'));
  const readers = builtInReaders(framework, options, needsUser);
  for (const name of countedBy.filter(isBuiltIn)) {
    if (!hasCallback(name) && !labels.includes(name) && !strict.some(({ by }) => by.includes(name)))
      readers[name] = optional(readers[name]);
  }
  attachNormalizer(limiter, parseSubnet(options.ipv6Subnet), options.keyGenerator !== undefined);

  function readFrom(first: number, request: RuntimeRequest<Args>, subject: UntypedAttributes): MaybeSubject {
    for (let index = first; index < upFront.length; index++) {
      const name = upFront[index];
      const value = readers[name](request, subject);
      if (isPromise(value)) {
        return andThen(value, (arrived) => {
          subject[name] = arrived;
          return readFrom(index + 1, request, subject);
        });
      }
      subject[name] = value;
    }
    return attributes ? andThen(attributes(...request.args), (others) => merge(subject, others)) : subject;
  }

  const addMatched = compileMatchedAttributes<RuntimeRequest<Args>>((name, request, subject) => {
    if (isBuiltIn(name)) return readInto(subject, name, readers, request);
    if (attributes || !options.attributes) return undefined;
    return andThen(options.attributes(...request.args), (others) => {
      // What the callback does not give is marked as missing, so that it is asked only once.
      for (const other of limiter.matchedAttributes) if (!isBuiltIn(other)) subject[other] = others?.[other];
    });
  });

  function complete(request: RuntimeRequest<Args>, subject: UntypedAttributes): MaybeSubject {
    return addMatched(limiter.matchedAttributes, request, subject);
  }

  const readEagerly = (request: RuntimeRequest<Args>): MaybeSubject => readFrom(0, request, {});

  function readOnDemand(request: RuntimeRequest<Args>): MaybeSubject {
    return andThen(readEagerly(request), (subject) => {
      const workOut = (name: string): void => {
        if (isBuiltIn(name)) subject[name] = readers[name](request, subject);
      };
      return withOnDemand(subject, workOut, attributes !== undefined);
    });
  }

  return { read: dynamic ? readOnDemand : readEagerly, complete };
}

/**
 * For a middleware that makes its own subjects. Its result decides a request, with the built-in attributes that the
 * limiter's overrides match on added to the subject.
 */
export function compileConsume<Args extends unknown[]>(
  framework: ClientReader<Args>,
  options: Pick<ClientOptions<Args>, 'ip' | 'ipv6Subnet'>,
): (limiter: Limiter, request: RuntimeRequest<Args>, subject: UntypedAttributes) => Promise<Decision> {
  const readers = builtInReaders(framework, options, false);
  const addMatched = compileMatchedAttributes<RuntimeRequest<Args>>(
    (name, request, subject) => isBuiltIn(name) && readInto(subject, name, readers, request),
  );
  return (limiter, request, subject) =>
    limiter.admit(subject, undefined, undefined, () =>
      addMatched(limiter.matchedAttributes, request, subject),
    );
}

/** Leaves the attribute out where it cannot be worked out, as with the address on a Unix socket. */
function optional<Args extends unknown[]>(read: Reader<Args>): Reader<Args> {
  return (request, subject) => {
    try {
      return read(request, subject);
    } catch (error) {
      if (error instanceof ConfigError) return undefined;
      throw error;
    }
  };
}

/** Adds what the `attributes` callback returned, which may not contradict a built-in attribute in use. */
function merge(builtIn: UntypedAttributes, others: UntypedAttributes | null | undefined): UntypedAttributes {
  if (others === undefined || others === null) return builtIn;
  // Copying a `Map`, or a model whose fields are getters, would lose what it holds.
  if (!isPlainObject(others)) {
    throw invalidSubject('result of attributes', others, "Return a plain object, such as { plan: 'pro' }.");
  }
  for (const name of Object.keys(builtIn) as BuiltIn[]) {
    if (others[name] !== undefined && others[name] !== builtIn[name]) {
      const fix = `That attribute is built in: set it with the "${OPTION_FOR[name]}" option, or use another name.`;
      throw invalidSubject(`"${name}" from attributes`, others[name], fix);
    }
  }
  return { ...others, ...builtIn };
}
