import type { PublishedLimiter } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Target } from '../../src/protocol';
import {
  capitalized,
  creditsLeftOutInWords,
  limiterInWords,
  overrideInWords,
  previewInWords,
} from '../../src/words';
import { call } from '../api';
import { isEverybody } from '../components/parts';
import { entriesOf, type Entry, SubjectFields, targetFrom } from '../components/subject-fields';
import { useShell } from '../shell';
import { ChangeDialog } from './change-dialog';
import { type EffectDraft, EffectFields, effectFrom, type EffectKind } from './effect-fields';
import { Choice, DurationField, NO_END } from './fields';

/** What the operator has been told about the override that `question` describes. */
interface Told {
  question: string;
  warnings: string[];
}

interface AddOverrideProps {
  /** What the form starts with. */
  limiter?: string;
  target?: Target;
  kind?: EffectKind;
}

/** The form's first lines: the target, or else a blank for what the limiter counts by. */
function firstEntries({ attributes, rules, clients }: PublishedLimiter, target?: Target): Entry[] {
  const blank: Entry = { name: rules.flatMap(({ by }) => by)[0] ?? attributes[0] ?? '', value: '' };
  // A middleware's default key is the address, and under that name it can be widened to a range.
  const isAddress = ({ name }: Entry): boolean => name === 'key' && clients?.hasOwnKeys === false;
  const entries = target && !isEverybody(target) ? entriesOf(target) : [blank];
  return entries.map((entry) => (isAddress(entry) ? { ...entry, name: 'ip' } : entry));
}

export function AddOverride(props: AddOverrideProps): VNode {
  // The form keeps to the limiters that there were when it opened.
  const [limiters] = useState(useShell().session.limiters);
  const [limiter, setLimiter] = useState(limiters.find(({ id }) => id === props.limiter) ?? limiters[0]);

  const [entries, setEntries] = useState(firstEntries(limiter, props.target));
  const [wantsEverybody, setWantsEverybody] = useState(false);
  const [draft, setDraft] = useState<EffectDraft>({
    kind: props.kind ?? 'factor',
    factor: '2',
    limits: {},
    spared: [],
    choosesRules: false,
    overBans: false,
  });
  const [duration, setDuration] = useState('1 hour');

  const hasAttributes = limiter.attributes.length > 0;
  const isForEverybody = wantsEverybody || !hasAttributes;
  const target = targetFrom(isForEverybody ? [] : entries);
  const rules = limiter.rules.filter(({ isOverridable }) => isOverridable);
  const effect = effectFrom(draft, rules);
  const input = { ...target, limiter: limiter.id, effect, for: duration === NO_END ? undefined : duration };

  const [latestTold, setTold] = useState<Told>();
  const question = JSON.stringify(input);
  const told = latestTold?.question === question ? latestTold : undefined;

  async function hasBeenTold(): Promise<boolean> {
    const { data: preview } = await call('previewOverride', input);
    const warnings = previewInWords(preview);
    setTold({ question, warnings });
    return warnings.every((warning) => told?.warnings.includes(warning));
  }

  async function send(note: string | undefined): Promise<{ data: boolean; remark: string }> {
    const { data: added } = await call('addOverride', { ...input, note });
    return {
      data: true,
      remark: `${capitalized(overrideInWords(added))}. Every process follows within 2 seconds.`,
    };
  }

  function chooseLimiter(id: string): void {
    const chosen = limiters.find((each) => each.id === id)!;
    setLimiter(chosen);
    if (entries.every(({ name, value }) => value && chosen.attributes.includes(name))) return;
    setEntries([{ ...firstEntries(chosen)[0], value: entries[0].value }]);
  }

  return (
    <ChangeDialog
      title="Add an override"
      verb={effect.block ? 'Block' : 'Add override'}
      isDangerous={effect.block}
      warnings={told?.warnings}
      confirmation={
        isForEverybody &&
        `I understand that this ${effect.block ? 'blocks' : 'affects'} everybody who calls ${limiterInWords(limiter)}.`
      }
      check={hasBeenTold}
      send={send}
      done="The override is added."
    >
      <Choice
        label="Limiter"
        value={limiter.id}
        onChange={chooseLimiter}
        options={limiters.map((each) => [each.id, limiterInWords(each)])}
      />
      <fieldset class="options">
        <legend>For whom</legend>
        <label>
          <input
            type="radio"
            name="whom"
            checked={!isForEverybody}
            disabled={!hasAttributes}
            onChange={() => setWantsEverybody(false)}
          />{' '}
          Calls that match
        </label>
        <label>
          <input type="radio" name="whom" checked={isForEverybody} onChange={() => setWantsEverybody(true)} />{' '}
          Everybody
        </label>
        {!isForEverybody && (
          <SubjectFields entries={entries} onChange={setEntries} names={limiter.attributes} takesRanges />
        )}
      </fieldset>
      <EffectFields draft={draft} onChange={setDraft} rules={rules} />
      {creditsLeftOutInWords(limiter, effect).map((sentence) => (
        <p key={sentence} class="quiet">
          {sentence}
        </p>
      ))}
      <DurationField label="How long" value={duration} onChange={setDuration} mayBeEndless />
    </ChangeDialog>
  );
}
