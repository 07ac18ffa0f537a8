import type { UntypedAttributes } from '../../model/subject';
import { warn } from '../../warn';
import { isPromise, type MaybePromise } from '../../values/maybe-promise';

/** Adds to a request's subject the attribute with this name, and perhaps others. */
type WorkOut<Request> = (name: string, request: Request, subject: UntypedAttributes) => unknown;

/**
 * Makes the function that adds the attributes which overrides match on and no rule needs. One that cannot be worked
 * out stays missing, so that an operator's override never turns requests into errors.
 */
export function compileMatchedAttributes<Request>(
  workOut: WorkOut<Request>,
): (
  names: readonly string[],
  request: Request,
  subject: UntypedAttributes,
) => MaybePromise<UntypedAttributes> {
  const warned = new Set<string>();

  function goWithout(name: string, error: unknown): void {
    if (warned.has(name)) return;
    warned.add(name);
    const message = `An override matches on "${name}", and does not apply to a request for which that fails: ${String(error)}`;
    warn(message, { code: 'HEADGATE_OVERRIDE_ATTRIBUTE' });
  }

  return function complete(names, request, subject): MaybePromise<UntypedAttributes> {
    for (let at = 0; at < names.length; at++) {
      const name = names[at];
      if (name in subject) continue;
      try {
        const working = workOut(name, request, subject);
        if (!isPromise(working)) continue;
        return Promise.resolve(working)
          .catch((error) => goWithout(name, error))
          .then(() => complete(names.slice(at + 1), request, subject));
      } catch (error) {
        goWithout(name, error);
      }
    }
    return subject;
  };
}
