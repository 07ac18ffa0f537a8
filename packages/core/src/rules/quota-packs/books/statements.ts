// The ended periods of an account's packs. A period gets its line when its pack renews or leaves the account. Until then
// whoever reads the statements works the line out from the pack, so an idle account needs no visit.
import { DAY_MS } from '../../../constants';
import { nextRenewal } from '../calendar/periods';
import { FREE_PACK_ID } from '../constants';
import type { Ledger, Pack, PackSettings, Part } from '../ledger/ledger';
import { heldParts } from '../ledger/reservations';
import type { Line } from './line';
import { BOOKS_KEPT_MS } from './constants';

const LONGEST_DAYS = { day: 1, week: 7, month: 31, year: 366 };

/** A line as it is read, with its final usage. */
export type LineRow = [
  id: string,
  from: number,
  to: number,
  resetsAt: number,
  limit: number,
  used: number,
  revision: number,
];

/** How much of a period's usage is only reserved. */
type Reserved = (id: string, resetsAt: number) => number;

/** The pack's lines that are still kept. */
export function loadLines(state: Ledger, id: string, now: number): Line[] {
  return state.statements?.get(id)?.filter(({ to }) => to + BOOKS_KEPT_MS > now) ?? [];
}

export function saveLines(state: Ledger, id: string, lines: Line[]): void {
  if (lines.length > 0) (state.statements ??= new Map()).set(id, lines);
  else state.statements?.delete(id);
}

function findLine(lines: readonly Line[], resetsAt: number): Line | undefined {
  return lines.findLast((line) => line.resetsAt === resetsAt);
}

function reservedIn(state: Ledger): Reserved {
  const amounts = new Map<string, number>();
  for (const part of heldParts(state)) {
    const [id, resetsAt] = state.followReplacements(part);
    amounts.set(`${resetsAt}:${id}`, (amounts.get(`${resetsAt}:${id}`) ?? 0) + part[1]);
  }
  return (id, resetsAt) => amounts.get(`${resetsAt}:${id}`) ?? 0;
}

/** When the pack's period that ends at `resetsAt` began. */
export function startOf(pack: Pack, rule: PackSettings, resetsAt: number): number {
  if (pack.per === 'total') return pack.startsAt;
  let start = resetsAt - (LONGEST_DAYS[pack.per] + 1) * DAY_MS;
  for (let renewal; (renewal = nextRenewal(pack, rule, start)[0]) < resetsAt;) start = renewal;
  return Math.max(start, pack.startsAt);
}

export function newLine(
  { expiresAt }: Pack,
  now: number,
  { from, resetsAt, limit, used }: Pick<Line, 'from' | 'resetsAt' | 'limit' | 'used'>,
  reserved: number,
): Line {
  const to = Math.min(resetsAt, expiresAt, now);
  return {
    from: Math.min(from, to),
    to,
    resetsAt,
    limit,
    used,
    stated: Math.max(0, used - reserved),
    revision: 1,
  };
}

/** Brings the line of the pack's own period into `lines`, or up to date. */
function include(pack: Pack, rule: PackSettings, now: number, lines: Line[], reserved: Reserved): void {
  const { id, resetsAt, used } = pack;
  const known = findLine(lines, resetsAt);
  const line =
    known ?? newLine(pack, now, { ...pack, from: startOf(pack, rule, resetsAt) }, reserved(id, resetsAt));
  if (!known && line.to + BOOKS_KEPT_MS > now) lines.push(line);
  line.used = used;
}

/** Stores the line of a period that has ended, or ends now. The free pack has none. */
export function close(state: Ledger, rule: PackSettings, now: number, pack: Pack): void {
  if (pack.used === 0 || pack.id === FREE_PACK_ID) return;
  const lines = loadLines(state, pack.id, now);
  include(pack, rule, now, lines, reservedIn(state));
  saveLines(state, pack.id, lines);
}

/** Closes the period of a pack that is about to be revoked, be it live or archived. */
export function closeById(state: Ledger, rule: PackSettings, now: number, id: string): void {
  const pack = state.packs.find((live) => live.id === id) ?? state.ids?.get(id);
  if (pack) close(state, rule, now, pack);
}

/** Takes a refund off the line of a period that has ended. */
export function refundLine(
  state: Ledger,
  rule: PackSettings,
  now: number,
  [id, amount, resetsAt]: Part,
): void {
  const expired = state.ids?.get(id);
  if (expired) {
    close(state, rule, now, expired);
    state.recordId(id);
  }
  const line = findLine(loadLines(state, id, now), resetsAt);
  if (line) line.used = Math.max(0, line.used - amount);
}

/** The account's statements. It stores a pack's lines only if one has a new revision, or may get one. */
export function readLines(state: Ledger, rule: PackSettings, now: number): LineRow[] {
  const reserved = reservedIn(state);
  const packs = new Map<string, Pack | undefined>(
    [...(state.statements?.keys() ?? [])].map((id) => [id, undefined]),
  );
  for (const pack of [...(state.ids?.values() ?? []), ...state.packs]) if (pack) packs.set(pack.id, pack);
  return [...packs].flatMap(([id, pack]) => {
    const lines = loadLines(state, id, now);
    if (pack && pack.used > 0 && Math.min(pack.resetsAt, pack.expiresAt) <= now)
      include(pack, rule, now, lines, reserved);
    return lines.flatMap((line): LineRow[] => {
      const { from, to, resetsAt, limit, stated } = line;
      const held = reserved(id, resetsAt);
      const final = (line.stated = Math.max(0, line.used - held));
      if (final !== stated) line.revision++;
      if (held > 0 || final !== stated) saveLines(state, id, lines);
      return final > 0 || line.revision > 1 ? [[id, from, to, resetsAt, limit, final, line.revision]] : [];
    });
  });
}
