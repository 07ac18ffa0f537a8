// What TypeScript and Lua must agree on. The build writes these values into each .lua file that names them.
// It does the same for a constants.ts in any other folder, so names are unique across the core.

export const DAY_MS = 86_400_000;
/** Stored times have 48 bits, and the largest stands for "never". */
export const END_OF_TIME = 2 ** 48 - 1;
/** A wait this long or longer is not exact, and reads as `Infinity`. */
export const ENDLESS_WAIT_MS = 2 ** 53;
/** How a script's reply says `Infinity` for what is left of a limit, and for the limit. */
export const ENDLESS_COUNT = ENDLESS_WAIT_MS;
/** The wait that is given where nobody can know it: for permits, probes and outages. */
export const UNKNOWN_WAIT_MS = 1000;

/** In place of a wait, it says that the call repeats one which is under way or done. */
export const DUPLICATE = -1;

/** The bits of a decision's mode. With none, the decision changes nothing. */
export const PEEK = 0;
/** An allowed call takes its cost. */
export const COMMIT = 1;
/** A refusal starts a block under the rules that have `blockFor`. */
export const OFFEND = 2;
/** Changes nothing, but comes just before a commit. So it may be answered from memory, and may wait out a hiccup. */
export const SCREEN = 4;

/** Whether a refused subject is blocked, and whether this very call started the block. */
export const NOT_BLOCKED = 0;
export const BLOCKED = 1;
export const NEWLY_BLOCKED = 2;

/** A state's id is its rule's number times this, plus a number for its algorithm and window. 0 is the rule's block. */
export const VARIANTS = 2 ** 24;
/** How many generations a state can have. It is a prime, so that no round span of time repeats a generation. */
export const GENERATIONS = 65521;
/** A new state takes its generation from the clock. One that follows a reset moves this far from the last. */
export const GENERATION_STRIDE = 30011;

/** A segment of a record starts with its id, generation, expiry time and the size of what follows. */
export const HEADER = '<I6I2I6I2';
export const HEADER_SIZE = 16;
