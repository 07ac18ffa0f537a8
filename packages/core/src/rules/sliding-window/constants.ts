/** The bytes of an exact window's payload before its tail. */
export const LOG_FIELDS_SIZE = 25;
/** A tail of this many bytes, which is about 50 hits, moves into the tree. */
export const FULL_TAIL_SIZE = 160;
