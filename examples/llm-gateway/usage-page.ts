// What a customer sees of their account. Every figure is read from the ledger.
import type { QuotaPacks } from '@headgate/core';
import escapeHtml from 'escape-html';

const STYLE = `
  body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui; overflow-wrap: anywhere }
  table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
  th, td { padding: 0.3rem 0.5rem 0.3rem 0; border-bottom: 1px solid #8884; text-align: left }`;

type Cell = string | number;

const date = (time?: Date | number): string => (time ? new Date(time).toISOString().slice(0, 10) : '');

function textOf(cell: Cell): string {
  if (typeof cell === 'string') return escapeHtml(cell);
  return cell === Infinity ? 'No limit' : cell.toLocaleString('en');
}

function section(title: string, headings: string[], rows: Cell[][]): string {
  const row = (tag: string, cells: Cell[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${textOf(cell)}</${tag}>`).join('')}</tr>`;
  const table = `<table>${row('th', headings)}${rows.map((cells) => row('td', cells)).join('')}</table>`;
  return `<h2>${title}</h2>${rows.length > 0 ? table : '<p>Nothing yet.</p>'}`;
}

export async function usagePage(tokens: QuotaPacks, account: string): Promise<string> {
  const [{ packs }, usage, statements, history] = await Promise.all([
    tokens.balance(account),
    tokens.usage(account, { by: 'route' }),
    tokens.statements(account),
    tokens.history(account),
  ]);
  const sections = [
    section(
      'Your tokens',
      ['Purchase', 'Used', 'Left', 'Renews'],
      packs.map(({ id, used, remaining, resetsAt }) => [id, used, remaining, date(resetsAt)]),
    ),
    section(
      'By day',
      ['Day', 'Route', 'Tokens'],
      usage.toReversed().map(({ day, value, used }) => [day, value ?? 'Other', used]),
    ),
    section(
      'Past periods',
      ['Purchase', 'From', 'To', 'Tokens'],
      statements.toReversed().map(({ id, from, to, used }) => [id, date(+from), date(to), used]),
    ),
    section(
      'Latest changes',
      ['Day', 'Change', 'Tokens', 'Request'],
      history.map(({ at, type, amount, chargeId = '' }) => [date(at), type, amount, chargeId]),
    ),
  ];
  return `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
    <meta name="color-scheme" content="light dark"><title>Usage</title><style>${STYLE}</style>
    <h1>Usage of ${escapeHtml(account)}</h1><p>Days are in UTC.</p>${sections.join('')}</html>`;
}
