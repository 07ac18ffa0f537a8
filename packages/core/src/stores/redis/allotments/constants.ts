/** No allotment lasts longer. */
export const MAX_ALLOTMENT_MS = 100;
/** An allotment is at most what is left of the limit, divided by this. */
export const SHARES_OF_WHAT_IS_LEFT = 8;
/** In the place of a refusal's `block`, it says that the call fits only if other processes leave their allotments unspent. */
export const HELD_ELSEWHERE = 3;
