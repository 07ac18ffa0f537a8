import { ConfigError, invalid, show } from '../errors';
import type { DefinedRule } from '../model/rule';
import { Secrets } from '../values/secrets';

/**
 * A limiter's secrets. A ledger decides for the attribute that it goes by, so that all rules have one key for a
 * subject, and one fingerprint finds both its counts and its account.
 */
export function parseSecrets(option: unknown, rules: readonly [string, DefinedRule][]): Secrets {
  const names = option === undefined || option === false ? [] : option;
  if (!Array.isArray(names) || names.some((name) => typeof name !== 'string' || name === ''))
    throw invalid(
      'secret',
      option,
      "List the attributes to keep out of Redis, as in ['email'], or give false.",
    );
  const ledgers = rules.flatMap(([rule, { definition }]) =>
    definition.ledger ? { rule, by: definition.by![0], isSecret: definition.ledger.secret } : [],
  );
  const secret = new Set<string>([
    ...names,
    ...ledgers.filter(({ isSecret }) => isSecret).map(({ by }) => by),
  ]);
  // Each holds the other's value.
  if (secret.has('user') || secret.has('userOrIp')) secret.add('user').add('userOrIp');
  if (secret.has('ip')) secret.add('userOrIp').add('key');

  const attributes = new Map([...secret].map((name) => [name, true]));
  for (const { rule, by } of ledgers.filter(({ isSecret }) => !isSecret)) {
    if (secret.has(by)) {
      throw new ConfigError(
        `The attribute ${show(by)} is secret, but the packs in rule ${show(rule)} would store it whole. ` +
          'Give quotaPacks() secret: true, and move any existing accounts by export and import.',
      );
    }
    attributes.set(by, false);
  }
  return new Secrets({ useDefaults: option !== false, attributes: Object.fromEntries(attributes) });
}
