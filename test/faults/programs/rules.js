const headgate = require('@headgate/core');

/** One rule of each rate algorithm. Nothing comes back to any of them while a test runs. */
exports.rateRules = (limit, options = {}) => ({
  sliding: headgate.slidingWindow({ limit, window: '1d', ...options }),
  fixed: headgate.fixedWindow({ limit, window: '1d', ...options }),
  counter: headgate.slidingCounter({ limit, window: '400d', ...options }),
  bucket: headgate.tokenBucket({ capacity: limit, refill: 1, per: '1d', ...options }),
});
