/** The journal keeps this many entries, and the rows that are in force however old they are. */
export const JOURNAL_LENGTH = 10_000;
/** The most rows in force in one group of the journal. */
export const MAX_ROWS_IN_GROUP = 10_000;
/** What `append` gives in place of a number if the group is full, or if the row to end is not in force. */
export const GROUP_IS_FULL = 0;
export const NO_SUCH_ROW = -1;
/** A table of deadlines keeps this many texts. Those that end first make room. */
export const MAX_DEADLINES = 10_000;
/** A table with this many notices drops those that have not been posted for this long. */
export const CROWDED_NOTICES = 10_000;
export const KEPT_IF_CROWDED_MS = 60_000;
