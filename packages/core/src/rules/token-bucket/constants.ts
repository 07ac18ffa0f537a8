/** The bytes of a bucket's payload, in its four forms. */
export const SHORT_BUCKET_SIZE = 12;
export const LONG_BUCKET_SIZE = 24;
export const SLOWED_BUCKET_SIZE = 36;
export const VARYING_BUCKET_SIZE = 42;
/** The numbers of the short form are below this. */
export const SHORT_BUCKET_RANGE = 2 ** 32;
