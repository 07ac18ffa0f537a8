import type { OverrideEffect, RuleDescription } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { settingsInWords } from '../../src/words';
import { Choice, CountField, countIn, Field } from './fields';

export type EffectKind = 'factor' | 'limits' | 'exempt' | 'enforce' | 'block';

/** An override's effect as it is being typed. */
export interface EffectDraft {
  kind: EffectKind;
  factor: string;
  limits: Record<string, string>;
  /** The rules that it is not to touch. */
  spared: string[];
  /** Whether a factor goes by `spared`, rather than covering the rules that belong to the match. */
  choosesRules: boolean;
  overBans: boolean;
}

const KINDS: [EffectKind, string][] = [
  ['factor', 'Multiply the limits'],
  ['limits', 'Set new limits'],
  ['exempt', 'Exempt: do not count or refuse'],
  ['enforce', 'Count, but do not refuse'],
  ['block', 'Block every call'],
];

/** The effect for a limiter whose overridable rules are `rules`. With none, there is only blocking. */
export function effectFrom(
  { kind, factor, limits, spared, choosesRules, overBans }: EffectDraft,
  rules: RuleDescription[],
): OverrideEffect {
  const names = rules.map(({ name }) => name);
  if (kind === 'block' || names.length === 0) return { block: true };
  if (kind === 'limits') {
    const typed = names.filter((name) => limits[name]?.trim());
    return { limits: Object.fromEntries(typed.map((name) => [name, countIn(limits[name])])) };
  }
  const touched = names.filter((name) => !spared.includes(name));
  const narrowing = touched.length < names.length ? { rules: touched } : {};
  if (kind === 'factor')
    return { factor: Number(factor.replace(',', '.')), ...(choosesRules && { rules: touched }) };
  return kind === 'exempt'
    ? { exempt: true, ...(overBans && { overBans }), ...narrowing }
    : { enforce: false, ...narrowing };
}

interface EffectFieldsProps {
  draft: EffectDraft;
  onChange(draft: EffectDraft): void;
  rules: RuleDescription[];
}

function NewLimits({ draft, onChange, rules }: EffectFieldsProps): VNode[] {
  const isBlank = rules.every(({ name }) => !draft.limits[name]?.trim());
  return rules.map((rule) => (
    <CountField
      key={rule.name}
      label={`New limit of ${rule.name}`}
      placeholder={
        rule.isDynamic || !rule.settings[0]
          ? 'Unchanged'
          : `Unchanged: ${settingsInWords(rule, rule.settings[0])}`
      }
      required={isBlank}
      value={draft.limits[rule.name] ?? ''}
      onChange={(text) => onChange({ ...draft, limits: { ...draft.limits, [rule.name]: text } })}
    />
  ));
}

function TouchedRules({ draft, onChange, rules }: EffectFieldsProps): VNode {
  const { spared } = draft;
  const toggle = (name: string): string[] =>
    spared.includes(name) ? spared.filter((each) => each !== name) : [...spared, name];
  return (
    <fieldset class="options">
      <legend>Under the rules</legend>
      {rules.map(({ name }) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={!spared.includes(name)}
            required={rules.every((rule) => spared.includes(rule.name))}
            onChange={() => onChange({ ...draft, spared: toggle(name) })}
          />{' '}
          {name}
        </label>
      ))}
    </fieldset>
  );
}

function Switch({
  draft,
  onChange,
  name,
  label,
}: EffectFieldsProps & { name: 'choosesRules' | 'overBans'; label: string }): VNode {
  return (
    <div class="options">
      <label>
        <input
          type="checkbox"
          checked={draft[name]}
          onChange={() => onChange({ ...draft, [name]: !draft[name] })}
        />{' '}
        {label}
      </label>
    </div>
  );
}

export function EffectFields(props: EffectFieldsProps): VNode {
  const { draft, onChange, rules } = props;
  const kind = rules.length > 0 ? draft.kind : 'block';
  const namesRules =
    kind === 'factor' ? draft.choosesRules : kind !== 'limits' && kind !== 'block' && rules.length > 1;
  const options = KINDS.filter(([option]) => rules.length > 0 || option === 'block');
  return (
    <>
      <div class="side-by-side">
        <Choice
          label="Effect"
          value={kind}
          onChange={(chosen) => onChange({ ...draft, kind: chosen })}
          options={options}
        />
        {kind === 'factor' && (
          <Field
            label="Factor"
            required
            inputMode="decimal"
            // A comma before three digits could be a decimal sign or set off thousands, so it is not taken.
            pattern="\s*(\d+|\d*\.\d+|\d+,\d{1,2})\s*"
            title="A number such as 3, or 0.5 for half"
            value={draft.factor}
            onChange={(factor) => onChange({ ...draft, factor })}
          />
        )}
      </div>
      {kind === 'limits' && <NewLimits {...props} />}
      {kind === 'factor' && (rules.length > 1 || rules[0].by.length === 0) && (
        <Switch
          {...props}
          name="choosesRules"
          label="Choose the rules, in place of those that belong to the match"
        />
      )}
      {namesRules && <TouchedRules {...props} />}
      {kind === 'exempt' && (
        <Switch {...props} name="overBans" label="Also lift each ban that this match lies inside" />
      )}
    </>
  );
}
