import { DAY_MS } from '../../../constants';

/** How long statements, usage and history are kept. */
export const BOOKS_KEPT_MS = 400 * DAY_MS;
/** How long usage by label is kept. */
export const LABELS_KEPT_MS = 35 * DAY_MS;
/** A label's further values in one day are summed as one. */
export const MAX_LABEL_VALUES = 100;
/** The day of a charge that is not in the usage yet. */
export const NO_DAY = -1;
/** Stands for a call's share of a charge id once `adjust` has set the cost, which the call can then no longer change. */
export const OVERRULED = -1;
/** A key of the books outlives its fields by up to one such part of their life, so that few writes move its TTL. */
export const TTL_STEPS = 32;
/** About how many fields Redis reads for one page of a book. */
export const BOOK_PAGE = 500;
