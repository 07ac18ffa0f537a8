/** The bytes of a bucket's payload, in its two forms. */
export const SHORT_BUCKET_SIZE = 12;
export const LONG_BUCKET_SIZE = 24;
/** The numbers of the short form are below this. */
export const SHORT_BUCKET_RANGE = 2 ** 32;
