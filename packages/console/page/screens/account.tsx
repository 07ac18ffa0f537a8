import type { VNode } from 'preact';
import { MAX_LABEL_DAYS } from '../../src/account';
import type { Input, Output, Target } from '../../src/protocol';
import {
  BOOK_IS_OFF,
  capitalized,
  entryDetailsInWords,
  entryInWords,
  limitInWords,
  numberInWords,
  OTHER_VALUES,
} from '../../src/words';
import { UsageChart } from '../components/chart';
import { Action, Pager, Steps, Switch } from '../components/controls';
import { Heading, Live } from '../components/live';
import { PackList } from '../components/pack-list';
import { Card, Row, Subject, timeInWords } from '../components/parts';
import { GrantPack } from '../dialogs/packs';
import { useRemembered } from '../route';
import { useView } from '../use-view';

type Report = Output<'account'>;
type Choices = Pick<Input<'account'>, 'days' | 'by' | 'offset'> & {
  /** For each page of the history that was turned, the number of its last entry. */
  turned: number[];
};

const SPANS = [MAX_LABEL_DAYS, 365];
const MOST_VALUES = 20;

function Usage({
  usage,
  choose,
}: {
  usage: Report['usage'];
  choose(choices: Partial<Choices>): void;
}): VNode {
  if (!usage)
    return (
      <Card title="Usage">
        <p class="empty">{BOOK_IS_OFF.usage}</p>
      </Card>
    );
  const { days, timeZone, labels, split } = usage;
  const spans = SPANS.map((span): [number, string] => [span, `Last ${span} days`]);
  return (
    <Card
      title="Usage"
      aside={
        <Switch
          label="Days shown"
          options={spans}
          value={days.length}
          onChange={(span) => choose({ days: span })}
        />
      }
    >
      <div class="totals">
        <p class="allowed">
          <strong>{numberInWords(days.reduce((sum, { used }) => sum + used, 0))}</strong> units
        </p>
      </div>
      <UsageChart days={days} timeZone={timeZone} />
      {split && (
        <>
          <div class="card-head">
            <h3>
              By {split.by}, in the last {MAX_LABEL_DAYS} days
              {split.sums.length > MOST_VALUES && `: the largest ${MOST_VALUES} of ${split.sums.length}`}
            </h3>
            {labels.length > 1 && (
              <Switch
                label="Label"
                options={labels.map((label): [string, string] => [label, label])}
                value={split.by}
                onChange={(by) => choose({ by })}
              />
            )}
          </div>
          <ol class="top-list allowed">
            {split.sums.slice(0, MOST_VALUES).map(({ value, used }) => (
              <li key={value ?? ''}>
                {value === undefined ? (
                  <span class="quiet">{OTHER_VALUES}</span>
                ) : (
                  <bdi class="value">{value}</bdi>
                )}
                <span class="count">{numberInWords(used)}</span>
                <span class="share" style={{ width: `${(100 * used) / split.sums[0].used}%` }} />
              </li>
            ))}
          </ol>
        </>
      )}
    </Card>
  );
}

function Statements({ page, onTurn }: { page: Report['statements']; onTurn(offset: number): void }): VNode {
  return (
    <Card title="Statements">
      {page.total === 0 && <p class="empty">No period of a granted pack has ended with usage.</p>}
      <ul>
        {page.items.map(({ key, id, from, to, used, limit, revision }) => (
          <Row key={key}>
            <p>
              <bdi class="value">{id}</bdi>: <strong>{numberInWords(used)}</strong> used of{' '}
              {limitInWords(limit)} {revision > 1 && <span class="badge warn">corrected</span>}
            </p>
            <p class="quiet">
              {from > 0 ? `${timeInWords(from)} to` : 'Until'} {timeInWords(to)}
            </p>
          </Row>
        ))}
      </ul>
      <Pager page={page} onTurn={onTurn} />
    </Card>
  );
}

function History({
  page,
  turned,
  onTurn,
}: {
  page: Report['history'];
  turned: number[];
  onTurn(turned: number[]): void;
}): VNode {
  const last = page?.hasOlder ? page.entries.at(-1) : undefined;
  return (
    <Card title="History">
      {!page?.entries.length && (
        <p class="empty">{page ? 'Nothing has happened yet.' : BOOK_IS_OFF.history}</p>
      )}
      <ul>
        {page?.entries.map((entry) => (
          <Row key={entry.seq}>
            <p>
              <bdi>{capitalized(entryInWords(entry))}</bdi>
            </p>
            <p class="quiet">
              No. {numberInWords(entry.seq)}, {timeInWords(entry.at)}
            </p>
            <p class="quiet">
              <bdi>{entryDetailsInWords(entry)}</bdi>
            </p>
          </Row>
        ))}
      </ul>
      {(last || turned.length > 0) && (
        <Steps
          labels={['Newer', 'Older']}
          onBack={turned.length > 0 ? () => onTurn(turned.slice(0, -1)) : undefined}
          onForward={last && (() => onTurn([...turned.filter((seq) => seq > last.seq), last.seq]))}
        />
      )}
    </Card>
  );
}

/** One account of a ledger: its packs, and its books. */
export function Account({ ledger, account }: { ledger: string; account: Target }): VNode {
  const first: Choices = { days: SPANS[0], offset: 0, turned: [] };
  const [choices, setChoices] = useRemembered('account', first);
  const choose = (changed: Partial<Choices>): void => setChoices({ ...choices, ...changed });
  const { turned, ...question } = choices;
  // The figures stay while another page or span is on its way, so that the button that was pressed does too.
  const view = useView(
    'account',
    { ...account, ledger, ...question, before: turned.at(-1) },
    { keepsData: true },
  );
  return (
    <>
      <Heading title="Account" view={view} />
      <p>
        <Subject target={account} /> in the ledger <bdi class="value">{ledger}</bdi>
      </p>
      <Live view={view}>
        {({ balance, usage, statements, history }) => (
          <>
            <div class="grid halves">
              <Card
                title="Packs, in spending order"
                aside={<Action dialog={<GrantPack ledger={ledger} account={account} />}>Grant a pack</Action>}
              >
                <PackList ledger={ledger} account={account} balance={balance} />
              </Card>
              <Usage usage={usage} choose={choose} />
            </div>
            <div class="grid halves">
              <Statements page={statements} onTurn={(offset) => choose({ offset })} />
              <History page={history} turned={turned} onTurn={(pages) => choose({ turned: pages })} />
            </div>
          </>
        )}
      </Live>
    </>
  );
}
