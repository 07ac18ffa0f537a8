import type { ListedOverride, Override, OverrideEffect, PublishedLimiter } from '@headgate/core/operator';
import type { Command } from 'commander';
import { overrideFilter } from '../../override-filter';
import { spelled } from '../../spelling';
import {
  agoInWords,
  creditsLeftOutInWords,
  durationInWords,
  effectInWords,
  lifeInWords,
  limiterIdInWords,
  limiterInWords,
  overrideInWords,
  previewInWords,
  subjectInWords,
} from '../../words';
import { misuse, notFound } from '../exit';
import { confirm, type YesOption, yesOption } from '../input/confirmation';
import { chooseLimiters, findLimiter, type ShadowOption, shadowOption } from '../input/limiters';
import { isEverybody, parseTarget } from '../input/subjects';
import { durationOf, factorOf, limitsOf, namesOf, textOf, theOnly, type TypedLimit } from '../input/values';
import { table } from '../output/table';
import { examples, openSession, recorded } from '../session';

interface AddOptions extends ShadowOption, YesOption {
  factor?: number;
  limit?: TypedLimit[];
  exempt?: true;
  overBans?: true;
  /** It is true unless `--no-enforce` was given. */
  enforce: boolean;
  block?: true;
  rule?: string[];
  for?: number;
  everybody?: boolean;
  anyAttribute?: boolean;
}

const ADD_EXAMPLES = [
  'override add api org=acme --factor 3 --for 2h --note "launch day"',
  'override add api ip=198.51.100.0/24 --block --for 1d',
  'override add api plan=free --limit hourly=50',
  'override add api --everybody --no-enforce --for 15m --yes',
];
const REMOVE_EXAMPLE = 'override remove 3f9a1c0b77de --note "launch is over"';

export const OVERRIDE_HEADINGS = ['Id', 'Match', 'Effect', 'Lasts', 'Added', 'Note'];

export function overrideCells(override: Override, now: number): string[] {
  const { id, match, expiresAt, createdAt, author, note = '' } = override;
  const added = `${agoInWords(createdAt, now)} by ${author}`;
  return [id, subjectInWords(match), effectInWords(override), lifeInWords(expiresAt, now), added, note];
}

export function addOverride(program: Command): void {
  const override = program
    .command('override')
    .alias('overrides')
    .summary('add, list and remove overrides')
    .description('Changes limits for some calls without a deploy. Every process follows within 2 seconds.')
    .addHelpText('after', examples(...ADD_EXAMPLES.slice(0, 2), 'override list', REMOVE_EXAMPLE));

  recorded(
    override
      .command('add')
      .description('Adds an override with one effect.')
      .argument('<limiter>', "a limiter's name")
      .argument('[match...]', 'name=value pairs that a call must all have, or one id, address or range')
      .option('--factor <number>', 'effect: multiply the limits that belong to the match', factorOf)
      .option('--limit <rule=number>', "effect: replace a rule's limit; may be repeated", limitsOf)
      .option('--exempt', 'effect: neither count nor refuse')
      .option('--over-bans', 'with --exempt: also lift each ban whose match this one lies inside')
      .option('--no-enforce', 'effect: count, but do not refuse')
      .option('--block', 'effect: refuse every call')
      .option(
        '--rule <name>',
        'a rule for --factor, --exempt or --no-enforce to cover; may be repeated',
        namesOf,
      )
      .option(
        '--for <duration>',
        'how long it lasts, such as 30m or 2h (default: until removed)',
        durationOf('--for'),
      )
      .option('--everybody', 'match every call')
      .option('--any-attribute', 'match on a name that no call is known to have')
      .addOption(shadowOption())
      .addOption(yesOption()),
  )
    .addHelpText('after', examples(...ADD_EXAMPLES))
    .action(add);

  override
    .command('list')
    .alias('ls')
    .description('Lists the overrides in force, newest first.')
    .argument('[limiter]', "a limiter's name (default: all)")
    .option('--filter <words>', 'only those with these words, or whose range holds this address', textOf)
    .addOption(shadowOption())
    .addHelpText(
      'after',
      examples('override list', 'override list --filter 198.51.100.7', 'override list api --json'),
    )
    .action(list);

  recorded(override.command('remove').addOption(yesOption()))
    .alias('rm')
    .description('Removes overrides.')
    .argument('<id...>', 'ids from "override list"')
    .addHelpText('after', examples(REMOVE_EXAMPLE))
    .action(remove);
}

async function add(name: string, words: string[], options: AddOptions, command: Command): Promise<void> {
  const { factor, limit, exempt, overBans, enforce, block, rule, everybody = false } = options;
  if (
    [factor, limit, exempt, enforce ? undefined : true, block].filter((one) => one !== undefined).length !== 1
  )
    throw misuse('Give exactly one effect: --factor, --limit, --exempt, --no-enforce or --block.');
  if (rule && (limit || block)) throw misuse('--rule narrows only --factor, --exempt and --no-enforce.');
  if (overBans && !exempt) throw misuse('--over-bans goes only with --exempt.');
  if (everybody === words.length > 0)
    throw misuse('After the limiter, give either whom to match, such as user=ann, or --everybody.');

  const { operator, limiters, authorship, show } = await openSession(command);
  const limiter = findLimiter(limiters, name, options);
  const match = parseTarget(words, limiter, options.anyAttribute);
  const effect: OverrideEffect = {
    factor,
    limits: limit && limitsByRule(limit, limiter),
    exempt,
    overBans,
    enforce: enforce ? undefined : false,
    block,
    rules: rule,
  };
  const place = limiterInWords(limiter);
  const life = options.for === undefined ? 'until removed' : `for ${durationInWords(options.for)}`;
  const terms = { ...effect, for: options.for, ...authorship };
  const preview = await operator.previewOverride(limiter.id, match, terms);
  if (isEverybody(preview.match)) {
    const shown = spelled({ ...effect, ...preview });
    await confirm(
      `This override of ${place} affects everybody (${overrideInWords(shown)}, ${life}).`,
      options,
    );
  }
  const added = await operator.override(limiter.id, match, terms);
  await show({ ...preview, ...added, limiter: limiter.id }, (shown) => [
    `Added override ${shown.id} to ${place} (${overrideInWords(shown)}, ${life}).`,
    ...previewInWords(shown),
    ...creditsLeftOutInWords(limiter, effect),
  ]);
}

function limitsByRule(typed: readonly TypedLimit[], { rules }: PublishedLimiter): Record<string, number> {
  const names = rules.filter(({ isOverridable }) => isOverridable).map(({ name }) => name);
  const limits = new Map(
    typed.map(([rule, limit]) => [
      rule ?? theOnly(names, 'rule with a limit', 'Write --limit rule=number.'),
      limit,
    ]),
  );
  if (limits.size < typed.length) throw misuse('--limit names a rule twice.');
  return Object.fromEntries(limits);
}

async function list(
  name: string | undefined,
  options: ShadowOption & { filter?: string },
  command: Command,
): Promise<void> {
  const { operator, limiters, now, show } = await openSession(command);
  // With no filter, the list also has the overrides of limiters that are no longer published.
  const ids =
    name !== undefined || options.shadow
      ? chooseLimiters(limiters, name, options).map(({ id }) => id)
      : undefined;
  const overrides = (await operator.overrides())
    .filter(({ limiter }) => ids?.includes(limiter) ?? true)
    .filter(overrideFilter(options.filter?.trim() ?? ''));
  await show(overrides, (shown) =>
    shown.length === 0
      ? [options.filter ? 'No override in force fits that filter.' : 'No override is in force.']
      : table(
          ['Limiter', ...OVERRIDE_HEADINGS],
          shown.map((one) => [limiterIdInWords(one.limiter, limiters), ...overrideCells(one, now)]),
        ),
  );
}

async function remove(ids: string[], options: YesOption, command: Command): Promise<void> {
  const { operator, limiters, authorship, show } = await openSession(command);
  const inForce = new Map((await operator.overrides()).map((override) => [override.id, override]));
  const overrides = [...new Set(ids.map((id) => id.trim().toLowerCase()))].map((id) => {
    const override = inForce.get(id);
    if (override) return override;
    throw notFound(`No override "${id}" is in force, so nothing was removed. See "headgate override list".`);
  });
  const inWords = (one: ListedOverride): string =>
    `override ${one.id} from ${limiterIdInWords(one.limiter, limiters)} (${overrideInWords(one)})`;
  for (const override of overrides.filter(({ match }) => isEverybody(match)))
    await confirm(`Removing ${inWords(spelled(override))} affects everybody.`, options);
  for (const { id } of overrides) await operator.removeOverride(id, authorship);
  await show(overrides, (shown) => shown.map((one) => `Removed ${inWords(one)}.`));
}
