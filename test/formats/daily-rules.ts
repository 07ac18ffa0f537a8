/** One rule of each rate algorithm, from that version of the core. Nothing comes back to any of them within a day. */
export const dailyRules = (core, limit: number) => ({
  fixed: core.fixedWindow({ limit, window: '1d' }),
  log: core.slidingWindow({ limit, window: '1d' }),
  counter: core.slidingCounter({ limit, window: '400d' }),
  bucket: core.tokenBucket({ capacity: limit, refill: 1, per: '1d' }),
});
