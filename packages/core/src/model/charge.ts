// From the answers of an allowed call to its holds, and back.
import { END_OF_TIME, NEWLY_BLOCKED } from '../constants';
import { allPass, Answer, type Answers } from './answer';
import type { CommandSender, Target } from './applied-rule';
import { type Command, pardon, type Sent } from './command';
import type { Charge, Hold, Holder } from './hold';

/** Sends a command, and raises any event that its result calls for. */
export async function sendCommand<Result>(
  target: Target,
  command: Command<Result>,
  store: CommandSender = target.rule.owner.store,
): Promise<Sent<Result>> {
  const { settings, owner } = target.rule;
  const sent = await store.send(target, command);
  const event = sent.status === 'done' && command.type.effect?.(sent.result, settings, ...command.args).event;
  if (event) owner.emit?.(target, event);
  return sent;
}

/**
 * Makes the hold for one answer of a call that was allowed and committed. There is none if the rule only read its
 * state, or let the call through by its outage policy. But a ledger that denies in an outage gives nothing away, and so
 * has a hold for a call that passed at a cost of 0.
 */
export function holdOf(answer: Answer, holder?: Holder): Hold | undefined {
  const { check, source, receipt } = answer;
  if (source.by === 'process') return receipt as Hold | undefined;
  const { name, settings, definition, owner, readOnly, isBlockOnly } = check.rule;
  const isUnrecorded = source.by === 'deny';
  if (readOnly || isBlockOnly || source.by === 'allow' || (isUnrecorded && !definition.ledger))
    return undefined;
  // A charge of nothing can still be adjusted upwards. Any other hold needs something to have been taken.
  if (check.cost === 0 && definition.cost !== 'units') return undefined;
  const store = senderOf(answer);
  const charge: Charge = {
    ruleName: name,
    settings,
    subjectKey: check.subjectKey,
    subject: check.subject,
    details: check.details,
    cost: check.cost,
    receipt,
    isUnrecorded,
    decidedAt: source.decidedAt,
    sentAt: source.sentAt,
    lifetime: owner.lifetime,
    send: (command) => sendCommand(check, command, store),
    emit: (event) => owner.emit?.(check, event),
  };
  return definition.hold!(charge, holder);
}

/** Whether the rules took the cost of a call that was to be committed. */
export function wasCharged(answers: Answers): boolean {
  return allPass(answers) || answers[0].refusal?.isCharged === true;
}

/**
 * Undoes a call that was to be committed, before anybody has made its holds. It gives back all that the call took or,
 * if the call was refused, lifts any block that it started.
 */
export function undo(answers: Answers): Promise<unknown> {
  if (wasCharged(answers)) return Promise.all(answers.map((answer) => holdOf(answer)?.cancel()));
  const offences = answers.filter(({ refusal }) => refusal?.block === NEWLY_BLOCKED);
  return Promise.all(
    offences.map((answer) =>
      senderOf(answer).send(answer.check, pardon(answer.check.rule.blockFor!, END_OF_TIME)),
    ),
  );
}

/** The answer as it would have been without its charge. */
export function asUndone(answer: Answer): Answer {
  const { check, source, standing, limit, hasStanding } = answer;
  if (limit === undefined || !hasStanding || check.rule.readOnly) return new Answer(check, source, standing);
  const remaining = standing.remaining + check.cost;
  return new Answer(check, source, {
    ...standing,
    remaining,
    resetMs: remaining < limit ? standing.resetMs : 0,
  });
}

/** The store that gave an answer, which in an outage is a local one. */
function senderOf({ check, source }: Answer): CommandSender {
  return source.by === 'local' ? source.store : check.rule.owner.store;
}
