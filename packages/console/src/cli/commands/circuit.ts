import type { Action } from '@headgate/core/operator';
import type { Command } from 'commander';
import { capitalized, changeInWords, limiterInWords } from '../../words';
import { misuse } from '../exit';
import { confirm, type YesOption, yesOption } from '../input/confirmation';
import { findLimiter, type ShadowOption, shadowOption } from '../input/limiters';
import { parseTarget } from '../input/subjects';
import { durationOf, textOf, theOnly } from '../input/values';
import { examples, openSession, recorded } from '../session';

interface CircuitOptions extends ShadowOption, YesOption {
  rule?: string;
  /** Only `hold` has it. */
  for?: number;
}

const HOLD_EXAMPLE = 'circuit hold payments --for 10m --note "maintenance at the bank"';
const CLOSE_EXAMPLE = 'circuit close webhooks host=example.org';

export function addCircuit(program: Command): void {
  const circuit = program
    .command('circuit')
    .summary('hold a circuit open, or close it')
    .description('Holds a circuit open, or closes it. "limiters" and "inspect" show the state of circuits.')
    .addHelpText('after', examples(HOLD_EXAMPLE, CLOSE_EXAMPLE));
  const subcommand = (name: string): Command =>
    recorded(circuit.command(name))
      .argument('<limiter>', "a limiter's name")
      .argument('[subject...]', 'whose circuit, unless everybody shares it')
      .option('--rule <name>', 'the breaker, if the limiter has several', textOf)
      .addOption(shadowOption())
      .addOption(yesOption())
      .action(steer);

  subcommand('hold')
    .description('Holds a circuit open, so that calls are refused.')
    .requiredOption('--for <duration>', 'how long, such as 10m', durationOf('--for'))
    .addHelpText('after', examples(HOLD_EXAMPLE));
  subcommand('close')
    .description('Closes a circuit, so that calls pass.')
    .addHelpText('after', examples(CLOSE_EXAMPLE));
}

async function steer(
  name: string,
  words: string[],
  options: CircuitOptions,
  command: Command,
): Promise<void> {
  const { operator, limiters, authorship, show } = await openSession(command);
  const limiter = findLimiter(limiters, name, options);
  const place = limiterInWords(limiter);
  const breakers = limiter.rules.filter(({ type }) => type === 'circuit-breaker');
  const candidates = breakers.filter((one) => one.name === (options.rule ?? one.name));
  const noun = `circuit breaker${options.rule === undefined ? '' : ` "${options.rule}"`} in ${place}`;
  const rule = theOnly(
    candidates.map((one) => one.name),
    noun,
    'Name one with --rule.',
  );
  const [{ by }] = candidates;
  if (by.length === 0 && words.length > 0)
    throw misuse(`Everybody shares the circuit ${rule}. Leave out the subject.`);
  if (by.length > 0 && words.length === 0)
    throw misuse(`Say whose circuit it is: ${rule} goes by ${by.join(', ')}.`);
  const circuit = { rule, subject: parseTarget(words, { ...limiter, rules: candidates }) };
  if (by.every((attribute) => attribute === 'route'))
    await confirm(`The circuit ${rule} in ${place} affects everybody.`, options);

  const forMs = options.for;
  if (forMs === undefined) await operator.closeCircuit(limiter.id, circuit, authorship);
  else await operator.holdCircuit(limiter.id, circuit, forMs, authorship);
  const where = { limiter: limiter.id, ...circuit, subject: await operator.conceal(circuit.subject) };
  const change: Action =
    forMs === undefined ? { action: 'close-circuit', ...where } : { action: 'hold-circuit', ...where, forMs };
  await show(change, (shown) => [`${capitalized(changeInWords(shown, limiters))}.`]);
}
